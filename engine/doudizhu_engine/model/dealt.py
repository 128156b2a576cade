"""What the playing network makes of one hand before the first lead."""

from doudizhu_engine.kernels.jit import Array, Record, kernel
from doudizhu_engine.kernels.vectors import embed, head
from doudizhu_engine.model.features import dealt_features
from doudizhu_engine.model.network import read_prospect
from doudizhu_engine.model.weights import AS_FARMER


@kernel
def value_hands(net: Record, work: Record, game: Record, hands: Array, prospects: Array) -> None:
    """Fill `prospects[hand, role]`: as the landlord, and then as a farmer."""
    for index in range(len(hands)):
        count = dealt_features(work, game, hands[index])
        embed(net.dealt, net.dealt_scale, work.rows, count, net.dealt_bias, work.dealt)
        head(net.dealt_head, net.dealt_head_bias, work.dealt, work.dealt_head)
        for role in range(2):
            prospect = read_prospect(work.dealt_head, role * AS_FARMER)
            for part in range(3):
                prospects[index, role, part] = prospect[part]
