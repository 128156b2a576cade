"""`doudizhu mcp`: the advisor as tools for an assistant, by the Model Context Protocol."""
