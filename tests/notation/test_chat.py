"""Cards as people type them to a chat bot."""

from random import Random

import pytest

from doudizhu_engine import Cards, ImpossibleError, UnreadableError, legal_plays, parse_cards
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.play_types import TYPE_NAMES
from doudizhu_engine.notation.reading import read_cards

TYPED = {
    "33": "对3/对三/對 3/一对3/1对3/对儿3/对33/对 3 3/两个3/2张三/"
    "俩3/对♠3 ♥3/对子 33/pair 33/我出对3！/3-3",
    "555": "三个5/3個五/三张5/三张 555/三条5/仨5/五五五/三不带555",
    "4888": "888带4/三个8带4/三带一 8884/三带一：888带4/3带1 8884/888-4/"
    "八八八带四/trio with a single 8884",
    "44888": "888带对4/三个八帶一對四/三带二 88844/888带两个4/888对4/888 with 44/8 8 8带4 4",
    "3332": "3 3 3带2/三三三带二",
    "34567": "3到7/三至七/3~7/顺子 34567/順子3到7/顺子 3-7/3-4-5-6-7/"
    "3|4|5|6|7/['3','4','5','6','7']",
    "TJQKA": "10到A/0到尖/0jqka/十勾圈老K尖/【10】【J】【Q】【K】【A】。/(10 J Q K A)!!",
    "334455": "33到55/对3到5/对3到对5/连对3到5/对三对四对五/连对 334455/33-44-55",
    "333444": "飞机 333444/飞机3到4/333到444/三个3 三个4",
    "33344456": "飞机 333444带5和6/飞机带翅膀 33344456/plane_singles 33344456",
    "444456": "四带二 444456/四个4带5 6",
    "44445566": "四带二 44445566/四带两对 44445566/4个4带对5对6",
    "2222": "4个2/四个二/炸弹 2222/炸 4个2/Bomb: 2222",
    "BR": "双王/火箭/对王/大小王/大鬼小鬼/王炸！/Rocket/王炸 大王 小王/"
    "🚀/🃏王炸/B R (rocket)/大王 小王 王炸/火箭：BR/red joker, black joker",
    "R": "大鬼/red joker/Big_Joker/单张 大王/color joker",
    "B": "小鬼/black joker/small-joker/little joker",
    "3": "黑桃三/紅心3/方塊三/单3",
    "34": "3-4",
    "34BR": "3 4 大 小/34小大/大小43/3 4 🃏小王 🃏大王/3 4 大王🃏 小王🃏/3 4 🃏🃏/"
    "3 4 Joker(red) 小JOKER",
    "KKKK": "K炸/老K炸/K炸弹/炸K/KKKK炸/K K K K炸/K💣/KKKK (bomb)/硬炸 KKKK/出牌：四个K",
    "3456789": "3456789顺子/3到9 顺子/3-9顺子/3456789（顺子）/3 4 5 6 7 8 9 (straight)/"
    "plays 3456789",
    "5999": "9995三带一/9995 三带一/9 9 9 5 (三带一)/999带5 (trio with a single)",
    "QQ": "对子Q/Q对子/Q一对/pair Q/出了对Q",
    "33334444": "连炸 33334444/连炸3到4/33334444炸弹/3炸4炸",
    "3KKKK": "3 K炸/K炸 3",
    "34567QQ": "34567顺子 QQ对子",
    "999J": "C9 D9 H9 CJ/9c 9d 9h Jc/999(J)/9️⃣9️⃣9️⃣带J/🂩🂹🃉🃛",
    "34567KK": "顺子34567 对子KK/3到7 对K",
    "": "P/p/过牌/過/不要了/我不出。/要不起！/passes/压不住/[]/[pass]",
}


@pytest.mark.parametrize("ranks", TYPED)
def test_reads(ranks):
    for text in TYPED[ranks].split("/"):
        written = read_cards(text)
        assert written.cards == Cards.of(ranks), text
        assert parse_cards([card.token for card in written.each]) == written.cards, text


@pytest.mark.parametrize(
    ("source", "one", "other"),
    [
        ("3-7", "37", "34567"),
        ("K 9 - 5", "59", "56789"),
        ("33-55", "3355", "334455"),
        ("对345", "3345", "334455"),
        ("对3 3", "333", "33"),
        ("三张 5 6 7", "55567", "555666777"),
        ("9c 9d 9h CJ", "a joker", "a jack"),
        (["9♣", "cj"], "a joker", "a jack"),
        ("9c9d9hSJ", "a joker", "a jack"),
        ("(CJ)", "a joker", "a jack"),
        ("999 CJ", "a joker", "a jack"),
        ("3 4 sj", "a joker", "a jack"),
        ("♠3 ♥4 SJ", "a joker", "a jack"),
        ("9 7(9)", "a wild card with what it stands for", "one more card in brackets"),
        ("A 小2", "a joker and more cards", "those cards alone"),
        ("3 4 🃏", "the small joker", "the big one"),
        ("王", "the small joker", "the big one"),
        ("333 joker", "the small joker", "the big one"),
        ("20 30", "the two cards 2 and T", "one card's number"),
        ("十三", "the two cards T and 3", "one card's number"),
    ],
)
def test_what_reads_in_two_ways_is_refused_with_both(source, one, other):
    with pytest.raises(UnreadableError, match=f"may be {one} or {other}:"):
        parse_cards(source)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("顺子 3456", "does not fit"),
        ("对子 334", "does not fit"),
        ("三带一 88844", "does not fit"),
        ("炸弹 BR", "does not fit"),
        ("三带二", "needs its cards"),
        ("3456 顺子", "does not fit"),
        ("3K炸", "does not fit"),
        ("顺子 34567 炸弹", "needs its cards"),
        ("3→7", "no rank is given as wild"),
        ("3*4", "no rank is given as wild"),
        ("3对", "needs its cards"),
        ("888带", "both sides"),
        ("-3", "both sides"),
        ("A到5", "low to high"),
        ("3到55", "low to high"),
        ("K到大王", "low to high"),
        ("34567 pass", "a turn by itself"),
        ("?", "cannot read"),
        ("3.0", "cannot read"),
    ],
)
def test_refuses(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_cards(text)


@pytest.mark.parametrize("text", ["五个3", "对大王", "对♠3"])
def test_a_count_cannot_exceed_the_deck(text):
    with pytest.raises(ImpossibleError):
        parse_cards(text)


def test_which_joker_is_asked():
    with pytest.raises(UnreadableError, match=r"^which joker\? '王'"):
        parse_cards("3 4 王")


def test_each_type_is_read_beside_the_name_that_replies_give_it():
    plays = legal_plays(DECK - Cards.of("3333444455556666"))
    for kind, name in list(TYPE_NAMES.items())[1:-1]:
        play = Random(0).choice([play for play in plays if play.type is kind])
        for text in (name.en, name.zh):
            for written in (f"{text} {play}", f"{play} {text}", f"{play} ({text})"):
                assert parse_cards(written) == play.cards
