import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import islice, pairwise

import numpy as np
import pytest
from PIL import Image

from bot.screens.layout import Sort, lay_out
from bot.screens.pictures import (
    chance_plot,
    hand_picture,
    showdown_picture,
    sprites,
    warm_up,
)
from bot.screens.pictures.canvas import WIDTH, Canvas
from bot.screens.pictures.deck import LARGE, SMALL, back, face, suit_ink
from bot.screens.pictures.facts import hand_facts
from bot.screens.pictures.fan import arrange_trays
from bot.screens.pictures.lettering import Type, has_glyph, text_width
from bot.screens.pictures.names import fitted
from bot.screens.pictures.palette import Ink, colour, quantised
from engine.board import Event
from engine.cards import DECK, parse_card, parse_cards
from engine.marty.classic import choose
from engine.moves import Action
from engine.rules import HOUSE, LASTCHANCE, OKLAHOMA, PRESETS, TRADITIONAL
from engine.scoring import score_round
from tests.support import played, positions, stacked

THREE_MELDS = "3S 4S 5S TH TD TC JH QH KH 9C"
NO_MELDS = "2D 4D 6D 8D QD 2C 4C 6C 8C KD"
DEAL = stacked(THREE_MELDS, NO_MELDS, "7S", "AD")
LONGEST_ALT = 1024
NAMES = ("Ann", "Bob")
LONGEST_NAMES = ("W" * 32, "🂡" * 32)


def hand(view, sort=Sort.MELDS, four_colour=False, names=NAMES):
    return hand_picture(view, lay_out(view.hand, sort), names, four_colour)


def facts(view):
    return hand_facts(view, lay_out(view.hand, Sort.MELDS), NAMES)


def with_board(view, **changes):
    return replace(view, board=view.board._replace(**changes))


def with_score(view, **changes):
    return replace(view, score=replace(view.score, **changes))


def spoken(picture):
    return picture.alt.replace("\u2068", "").replace("\u2069", "")


def alt_length(picture):
    """In UTF-16 units, the larger of the ways to count."""
    return len(picture.alt.encode("utf-16-le")) // 2


def knocked(knocker, defender, rules=TRADITIONAL):
    board = played(DEAL, rules=rules).round.board._replace(knocker=0)
    return score_round(board, (parse_cards(knocker), parse_cards(defender)))


def times_shown(picture, card, size):
    """How often the card's corner index appears, whole, in the picture."""
    sprite = face(card, size, suit_ink(card, False), True)
    index = np.asarray(sprite.image)[4 : size.rank + size.pip + 14, 4 : size.strip - 4]
    windows = np.lib.stride_tricks.sliding_window_view(np.asarray(picture.paint()), index.shape)
    tops, lefts = np.nonzero(windows[:, :, 0, 0] == index[0, 0])
    for row, column in np.argwhere(index != Ink.PAPER)[::20]:  # thin out the candidates cheaply
        matching = windows[tops, lefts, row, column] == index[row, column]
        tops, lefts = tops[matching], lefts[matching]
    return (windows[tops, lefts] == index).all(axis=(1, 2)).sum()


def test_a_hand_is_a_small_png_of_what_was_painted():
    picture = hand(played(DEAL, "pass,pass,draw").view(0))
    image = Image.open(BytesIO(picture.render()))
    assert (image.format, image.mode) == ("PNG", "P")
    assert image.convert("RGB").tobytes() == picture.paint().convert("RGB").tobytes()
    assert len(picture.render()) < 20_000


def test_threads_render_the_same_bytes():
    views = [match.view(0) for match in islice(positions(choose), 8)]
    # New names, so that the threads have to use the font.
    pictures = [hand(view, names=(f"Zoë {n}", f"Жук {n}")) for n, view in enumerate(views)]
    pictures.append(chance_plot([0.5, 0.7]))
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda picture: picture.render(), pictures * 3))
    sprites.label.cache_clear()
    assert together == [picture.render() for picture in pictures] * 3


def test_no_face_is_drawn_after_warming_up():
    warm_up()
    drawn = face.cache_info().misses
    for match in islice(positions(choose, LASTCHANCE), 30):
        hand(match.view(0), four_colour=True).paint()
    assert face.cache_info().misses == drawn


@pytest.mark.parametrize("ink", Ink)
def test_a_flat_colour_keeps_its_place_in_the_palette(ink):
    assert quantised(Image.new("RGB", (1, 1), colour(ink))).getpixel((0, 0)) == ink


def test_a_sprite_may_not_leave_the_canvas():
    for left, top in ((-1, 0), (0, -1), (WIDTH - SMALL.width + 1, 0), (0, 101 - SMALL.height)):
        with pytest.raises(ValueError, match="leaves the canvas"):
            Canvas.blank(100).paste(back(SMALL), left, top)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_every_position_of_a_match_fits_the_canvas(rules):
    for number, match in enumerate(positions(choose, rules)):
        picture = hand(match.view(number // 3 % 2), list(Sort)[number % 3], names=LONGEST_NAMES)
        assert picture.paint().size == (640, 404)
        assert alt_length(picture) <= LONGEST_ALT
    for number, result in enumerate(match.view(0).score.results):
        picture = showdown_picture(result, number % 2, LONGEST_NAMES, False)
        assert picture.paint().size == (640, 480)
        assert alt_length(picture) <= LONGEST_ALT


@pytest.mark.parametrize("size", [LARGE, SMALL], ids=["large", "small"])
def test_the_visible_strip_tells_all_52_cards_apart(size):
    faces = [face(card, size, suit_ink(card, False), True) for card in DECK]
    assert len({np.asarray(sprite.image)[:, : size.strip].tobytes() for sprite in faces}) == 52


@pytest.mark.parametrize("sort", Sort)
def test_no_index_is_hidden_in_the_fullest_hand(sort):
    view = played(DEAL, "pass,pass,draw").view(0)
    for card in (*view.hand, view.board.top):
        assert times_shown(hand(view, sort), card, LARGE) == 1, card


@pytest.mark.parametrize("sort", Sort)
def test_trays_keep_the_order_and_never_mix_groups(sort):
    layout = lay_out(parse_cards(f"{THREE_MELDS} AD"), sort)
    trays = arrange_trays(layout)
    assert tuple(card for tray in trays for card in tray.cards) == layout.cards
    assert all(set(tray.cards) <= (tray.meld or layout.loose) for tray in trays)
    assert all(tray.left + tray.width <= after.left for tray, after in pairwise(trays))


def test_whatever_changes_on_the_table_changes_the_picture():
    moves = ["", "pass", "pass,pass", "pass,pass,draw", "take", "take,discard 9C"]
    view = played(DEAL, "pass,pass,draw").view(0)
    pictures = [
        *(hand(played(DEAL, text).view(0)) for text in moves),
        *(hand(view, Sort.SUIT), hand(view, Sort.RANK), hand(view, four_colour=True)),
        hand(played(DEAL, rules=OKLAHOMA).view(0)),
        *(hand(view, names=names) for names in (("Bob", "Ann"), ("Ann", "Böb"))),
        *(hand(with_score(view, points=points)) for points in ((7, 0), (0, 7))),
        hand(with_score(view, results=(knocked(THREE_MELDS, NO_MELDS),))),
        hand(with_board(view, rules=replace(view.rules, target=250))),
        hand(with_board(view, discard_count=99)),
    ]
    assert len({picture.render() for picture in pictures}) == len(pictures)


def test_the_opponent_holds_eleven_between_draw_and_discard():
    moves = ["pass,pass", "pass,pass,draw", "pass,pass,draw,discard AD"]
    assert [facts(played(DEAL, text).view(1)).opponent_cards.hidden for text in moves] == [
        10,
        11,
        10,
    ]


def test_a_card_that_the_opponent_took_is_face_up():
    picture = hand(played(DEAL, "take").view(1))
    assert times_shown(picture, parse_card("7S"), SMALL) == 1
    assert "No discard. Stock: 31. Opponent's cards: 10 face down, 7♠." in picture.alt


def test_a_shown_meld_is_face_up():
    match = played(stacked(THREE_MELDS, NO_MELDS, "6S"), "take,discard 9C", LASTCHANCE)
    picture = hand(match.view(1))
    assert "6 face down, run 3♠ 4♠ 5♠ 6♠." in picture.alt
    assert all(times_shown(picture, card, SMALL) == 1 for card in parse_cards("3S 4S 5S 6S"))


def test_eleven_known_cards_are_all_face_up():
    view, cards = played(DEAL, "pass,pass,draw").view(1), parse_cards(f"{THREE_MELDS} AD")
    picture = hand(with_board(view, history=tuple(Event(0, Action.TAKE, card) for card in cards)))
    assert all(times_shown(picture, card, SMALL) == 1 for card in cards)


def test_the_three_discards_under_the_top_one_are_shown():
    pile = tuple(map(parse_card, "AS 2H KC 9S 5H".split()))
    picture = hand(with_board(played(DEAL).view(0), discards=pile))
    assert [times_shown(picture, card, SMALL) for card in pile] == [0, 1, 1, 1, 0]
    assert "Top discard: 5♥. Before it, latest first: 9♠ K♣ 2♥. Stock" in picture.alt


def test_hidden_cards_change_nothing():
    other_deal = stacked(THREE_MELDS, "AS 2S 2H 3H 4H 5H 6H 7H 8H 9H", "7S", "KC")
    one, other = (hand(played(deal, "pass,pass").view(0)) for deal in (DEAL, other_deal))
    assert (one, one.alt, one.render()) == (other, other.alt, other.render())


@pytest.mark.parametrize(
    ("rules", "changes", "warned"),
    [
        (HOUSE, {"stock_size": 5}, False),
        (HOUSE, {"stock_size": 4}, True),
        (LASTCHANCE, {"stock_size": 1}, False),
        (LASTCHANCE, {"discard_count": 97}, False),
        (LASTCHANCE, {"discard_count": 98}, True),
        (LASTCHANCE, {"discard_count": 98, "knocker": 1}, False),
    ],
)
def test_the_stock_warns_within_two_draws_of_a_void_round(rules, changes, warned):
    picture = hand(with_board(played(DEAL, rules=rules).view(0), **changes))
    assert ("will soon be void" in picture.alt) == warned
    assert (np.asarray(picture.paint())[:240] == Ink.DEADWOOD).any() == warned


def test_a_finished_round_keeps_its_number():
    *_, playing, over = positions(choose)
    rounds = len(over.score.results)
    assert [facts(match.view(0)).round_number for match in (playing, over)] == [rounds, rounds]


def test_each_score_goes_with_its_name_from_either_seat():
    views = [with_score(played(DEAL).view(seat), points=(12, 99)) for seat in (0, 1)]
    assert spoken(hand(views[0])).endswith("Ann 12, Bob 99.")
    assert spoken(hand(views[1])).endswith("Bob 99, Ann 12.")


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        *((name, name) for name in ("Łukasz Żółć", "Nguyễn", "Ωμέγα", "Жук", ":-)")),
        ("Zoe\u0308", "Zoë"),
        ("𝓐𝓵𝓲𝓬𝓮", "Alice"),
        ("Ann 🎉 Lee", "Ann Lee"),
        ("Ann\nLee\0", "Ann Lee"),
        ("\u202eAnn\u200b", "Ann"),
        ("x\u0301\u0302\u0303", "x"),
        ("Dan שלום", "Dan"),
        *((name, "Opponent") for name in ("李明", "محمد", "🎉", "李_明", "田中2", " ", "")),
    ],
)
def test_a_name_keeps_only_what_can_be_drawn(name, drawn):
    assert fitted(name, "Opponent", Type.NAME, 300) == drawn


@pytest.mark.parametrize("name", ["נועה", "\u2068נועה\u2069", "\u2069\u202eנועה\n"])
def test_a_name_is_isolated_once_in_alt_text(name):
    names = (name, "Bob")
    assert ": \u2068נועה\u2069 0, " in hand(played(DEAL).view(0), names=names).alt
    picture = showdown_picture(knocked(THREE_MELDS, NO_MELDS), 0, names, False)
    assert "(\u2068נועה\u2069, the knocker)" in picture.alt


def test_the_font_has_no_right_to_left_letter():
    letters = [c for c in map(chr, range(0x10000)) if unicodedata.bidirectional(c) in ("R", "AL")]
    assert letters
    assert not any(map(has_glyph, letters))


def test_a_long_name_is_cut_to_fit_and_is_whole_in_the_alt_text():
    name = LONGEST_NAMES[0]
    drawn = fitted(name, "Opponent", Type.NAME, 200)
    assert drawn.endswith("W…")
    assert text_width(drawn, Type.NAME) <= 200 < text_width(f"W{drawn}", Type.NAME)
    assert name in hand(played(DEAL).view(0), names=("You", name)).alt


@pytest.mark.parametrize("seat", [0, 1])
def test_a_long_name_takes_the_room_that_a_short_one_leaves(seat):
    view = played(DEAL).view(seat)
    one, other = (hand(view, names=(f"Alexandria {last}", "Jo")) for last in "AB")
    assert one.render() != other.render()


def test_no_name_takes_the_alt_text_past_its_limit():
    names = ("W" * 2000, "🂡" * 2000)
    result = knocked(THREE_MELDS, NO_MELDS)
    for picture in (
        hand(played(DEAL).view(0), names=names),
        showdown_picture(result, 0, names, False),
    ):
        assert alt_length(picture) <= LONGEST_ALT
        assert f"{'W' * 31}…" in picture.alt
        assert picture.paint().width == WIDTH


def test_the_widest_scores_leave_room_for_both_names():
    view = with_score(played(DEAL).view(0), points=(999, 999), results=(None,) * 98)
    view = with_board(view, rules=replace(view.rules, target=1000))
    pairs = [(f"{first}nnabel", f"{second}nnabel") for first in "AE" for second in "AE"]
    assert len({hand(view, names=names).render() for names in pairs}) == len(pairs)


def test_names_that_cannot_be_drawn_get_neutral_labels():
    view, result = played(DEAL).view(0), knocked(THREE_MELDS, NO_MELDS)
    unknown, neutral = (hand(view, names=("You", name)) for name in ("李明", "Opponent"))
    assert unknown.render() == neutral.render()
    unknown, neutral = (
        showdown_picture(result, 1, names, False)
        for names in (("李明", "🎉"), ("Player 1", "Player 2"))
    )
    assert unknown.render() == neutral.render()


@pytest.mark.parametrize("top_seat", [0, 1])
def test_a_showdown_labels_each_hand_with_its_player(top_seat):
    result = knocked(THREE_MELDS, NO_MELDS)
    picture, renamed = (
        showdown_picture(result, top_seat, names, False) for names in (NAMES, ("Eve", "Bob"))
    )
    rows, _ = np.nonzero(np.asarray(picture.paint()) != np.asarray(renamed.paint()))
    assert set(rows < 240) == {top_seat == 0}
    assert f"{('Top', 'Bottom')[top_seat]} hand (Ann, the knocker): run 3♠ 4♠ 5♠" in spoken(picture)
    assert "(Bob, the defender): deadwood 2♦" in spoken(picture)


def test_a_spectator_has_no_hand_picture():
    with pytest.raises(ValueError, match="spectator"):
        hand(played(DEAL).view(None))


def test_a_hands_alt_text_says_all_that_the_picture_shows():
    assert spoken(hand(played(DEAL, "pass,pass,draw", OKLAHOMA).view(0))) == (
        "Your hand: run 3♠ 4♠ 5♠; set 10♥ 10♦ 10♣; run J♥ Q♥ K♥; deadwood A♦ 9♣, counting 10."
        " Just drawn: A♦. Top discard: 7♠. Stock: 30. Opponent's cards: 10 face down."
        " Knock limit 7. Points are doubled. Round 1, playing to 150: Ann 0, Bob 0."
    )


@pytest.mark.parametrize("top_seat", [0, 1])
def test_a_showdown_shows_every_card_once_with_layoffs_on_both_ends(top_seat):
    knocker, kept, laid_off = "5H 6H 7H 7S 7D 7C JC QC KC 2S", "2D 3D 4D KS QD 6S", "4H 8H 9H TC"
    picture = showdown_picture(knocked(knocker, f"{kept} {laid_off}"), top_seat, NAMES, False)
    assert all(times_shown(picture, card, LARGE) == 1 for card in parse_cards(f"{knocker} {kept}"))
    assert all(times_shown(picture, card, SMALL) == 1 for card in parse_cards(laid_off))
    assert picture.alt.startswith(f"{('Top', 'Bottom')[top_seat]} hand wins with a knock")
    assert "Laid off: 4♥ 8♥ 9♥ on the run 5♥ 6♥ 7♥." in picture.alt


def test_a_defender_may_lay_off_every_card():
    result = knocked("3H 4H 5H 7S 8S 9S TC JC QC AD", "AH 2H 6H 7H 5S 6S TS JS 9C KC")
    laid_off = [card for layoff in result.layoffs for card in layoff.cards]
    picture = showdown_picture(result, 0, LONGEST_NAMES, False)
    assert len(laid_off) == 10
    assert alt_length(picture) <= LONGEST_ALT
    assert all(times_shown(picture, card, SMALL) == 1 for card in laid_off)


@pytest.mark.parametrize(
    ("knocker", "defender", "rules", "words"),
    [
        (THREE_MELDS, NO_MELDS, HOUSE, "Top hand wins with a knock"),
        ("3S 4S 5S 6S TH TD TC JH QH KH", NO_MELDS, HOUSE, "wins with gin and scores 85"),
        ("3S 4S 5S 6S 7S TH TD TC JH QH KH", NO_MELDS, OKLAHOMA, "Big Gin and scores 182"),
        (THREE_MELDS, "2D 3D 4D 2C 3C 4C 6H 7H 8H AS", HOUSE, "Bottom hand wins with an undercut"),
        (THREE_MELDS, "2D 3D 4D 2C 3C 4C 6H 7H 8H 9S", LASTCHANCE, "The round is void"),
    ],
)
def test_each_ending_is_named_and_can_be_seen_from_either_side(knocker, defender, rules, words):
    result = knocked(knocker, defender, rules)
    picture, turned = (showdown_picture(result, seat, NAMES, False) for seat in (0, 1))
    assert words in picture.alt
    assert picture.render() != turned.render()
