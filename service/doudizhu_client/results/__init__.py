"""The API's replies. The service renders them, and describes them, from these declarations.

Codes and names are typed as `str`, since a newer server may add to them. A field with a default
is one that a reply may leave out.
"""

from doudizhu_client.results.plain import *  # noqa: F403
from doudizhu_client.results.searched import *  # noqa: F403
