"""A game against MENACE, beside the box that it drew its move from."""

from dataclasses import dataclass
from functools import cache
from random import Random

from mlviz.figures.scene import Button, Pick, Scene, Stepper
from mlviz.frame.view import Numbers, View
from mlviz.learners.rote.menace import FIRST_BEADS, Menace, positions
from mlviz.learners.rote.tictactoe import (
    Board,
    Squares,
    board_of,
    moves_to,
    outcome,
    standard,
    winning_squares,
)
from mlviz.lessons.rote.compute.menace_training import STOPS, blind_spots, odds, trained
from mlviz.lessons.rote.draw.matchboxes import LEGEND, board_panel, matchbox_panel, shelf_panel
from mlviz.lessons.rote.settings import ROUNDS, Settings, game_text, read_game
from mlviz.wording import counted, percent

ENDINGS = {"win": "MENACE wins", "loss": "You beat MENACE", "draw": "You tie with MENACE"}


@dataclass(frozen=True)
class Result:
    menace: Menace
    blind_spots: list[Board]
    numbers: Numbers


def run(settings: Settings) -> Result:
    menace = trained(settings.games, settings.seed)
    never = [position for position, games in menace.opened.items() if not games]
    numbers = {
        "odds": odds(menace),
        "untrained_odds": odds(Menace()),
        "boxes": len(menace.boxes),
        "never_opened": len(never),
        "never_opened_with_a_win": sum(bool(winning_squares(position)) for position in never),
        "opened": dict(menace.opened),
        "beads": {position: list(box) for position, box in menace.boxes.items()},
    }
    return Result(menace, blind_spots(menace), numbers)


@cache
def _setups() -> dict[Board, Pick]:
    return {p: {"game": game_text(moves_to(p))} for same_move in positions() for p in same_move}


def _with_reply(settings: Settings, menace: Menace) -> Squares:
    moves = read_game(settings.game)
    board = board_of(moves)
    if outcome(board):
        return moves
    return (*moves, menace.move(board, Random(f"{settings.seed} {settings.round} {settings.game}")))


def show(settings: Settings, result: Result) -> View:
    menace, numbers = result.menace, result.numbers
    moves = _with_reply(settings, menace)
    board, latest = board_of(moves), (len(moves) - 1) // 2 * 2
    # MENACE's fifth move is forced, and has no box.
    turn = min(latest, 2 * (len(FIRST_BEADS) - 1))
    faced, ending = board_of(moves[:turn]), ENDINGS.get(outcome(board) or "")
    picks = [{"game": game_text([*moves, square])} for square in range(9)]

    next_round = {"round": (settings.round + 1) % ROUNDS}
    blind_spot = result.blind_spots[settings.round % len(result.blind_spots)]
    buttons = [
        Button("New game", {"game": "", **next_round}),
        Button("Try to stump it", {**_setups()[blind_spot], **next_round}),
    ]
    wins = winning_squares(faced)
    missed = [] if moves[turn] in wins else [square for square in wins if board[square] == "."]
    scene = Scene(
        [
            board_panel(board, moves[turn], missed, ending or "Your move", picks),
            matchbox_panel(faced, menace.beads(faced), moves[turn]),
            shelf_panel(menace.opened, standard(faced)[0], _setups()),
        ],
        "A tic-tac-toe board, the beads in MENACE's box for this position, and all its boxes.",
        LEGEND,
        stepper=Stepper("games", STOPS, f"Trained on {counted(settings.games, 'game')}"),
        buttons=buttons,
    )
    if settings.game:
        finding = _about_box(menace, faced, moves[turn], just_moved=turn == len(moves) - 1)
        if ending:
            forced = (
                " with a forced last move" if turn < latest and ending == ENDINGS["win"] else ""
            )
            finding = f"{ending}{forced}. {finding}"
    else:
        finding = _about_training(settings.games, numbers)
    return View(
        "MENACE (X) keeps a matchbox for each position, and moves by drawing a bead from it. "
        "You are O: click a square.",
        scene,
        finding,
        [
            "It trains against a random player, and learns nothing from you.",
            "Its odds are worked out from its beads.",
            "Click any of the small boxes to set up its position.",
        ],
    )


def _about_training(games: int, numbers: Numbers) -> str:
    now, before = (percent(numbers[key]["loss"]) for key in ("odds", "untrained_odds"))
    if not games:
        return f"Untrained, MENACE moves at random, and loses {now} of games to a random player."
    untrained = f"Untrained, it lost {before}" + (" too" if now == before else "")
    return (
        f"After {counted(games, 'game')}, MENACE loses {now} of the time to a random player. "
        f"{untrained}."
    )


def _about_box(menace: Menace, faced: Board, drawn: int, just_moved: bool) -> str:
    beads, games = menace.beads(faced), menace.opened[standard(faced)[0]]
    met = counted(games, "training game")
    if just_moved and games:
        past = f"It met this position in {met}:"
    elif just_moved:
        past = "It never met this position, so it can only guess:"
    elif games:
        past = f"It last chose in a position that it met in {met}:"
    else:
        past = "It last chose in a position that it never met:"
    total = counted(sum(beads.values()), "bead")
    if wins := winning_squares(faced):
        took = "it drew one" if drawn in wins else "it missed"
        return f"{past} {sum(beads[s] for s in wins):,} of {total} would win at once, and {took}."
    return f"{past} the move in pink has {beads[drawn]:,} of {total}."
