"""The words for the API's codes."""

from doudizhu_engine.text import Text

PASSING = {
    "not_allowed": Text("not allowed", "不可以"),
    "optional": Text("allowed", "可以"),
    "forced": Text("nothing else is legal", "要不起"),
}
CODES = {
    "landlord": Text("landlord", "地主"),
    "farmer": Text("farmer", "农民"),
    "farmers": Text("farmers", "农民"),
    "win": Text("win", "胜"),
    "loss": Text("loss", "负"),
    "unknown": Text("unknown", "未知"),
    "forced": Text("forced", "别无选择"),
    "best": Text("best", "最佳"),
    "good": Text("good", "不错"),
    "unclear": Text("unclear", "难以判断"),
    "inaccuracy": Text("inaccuracy ?!", "欠佳 ?!"),
    "mistake": Text("mistake ?", "失误 ?"),
    "blunder": Text("blunder ??", "败着 ??"),
    "bidding": Text("bidding", "叫牌"),
    "doubling": Text("doubling", "加倍"),
    "pass": Text("pass", "过"),
    **{points: Text(points, f"{points}分") for points in "123"},
    "look": Text("look", "看牌"),
    "blind": Text("blind", "闷抓"),
    "take": Text("take", "叫地主"),
    "rob": Text("rob", "抢地主"),
    "double": Text("double", "加倍"),
    "redouble": Text("redouble", "再加倍"),
    "super_double": Text("super double", "超级加倍"),
    "soft_bomb": Text("soft bomb", "软炸"),
    "pure_bomb": Text("bomb of wilds", "癞子炸"),
    "long_bomb": Text("long bomb", "长炸"),
    "bomb": Text("bomb", "炸弹"),
    "chain_bomb": Text("chained bomb", "连炸"),
    "rocket": Text("rocket", "王炸"),
    "spring": Text("spring", "春天"),
    "anti_spring": Text("anti-spring", "反春"),
}
