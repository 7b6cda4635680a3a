"""How everyone stands. Players are compared by the game, so that sitting out costs nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from fractions import Fraction

from companion.euchre.game import Game
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat, Team
from companion.evening.evening import Evening, Ranking, Result

TIEBREAKS = {
    Ranking.POINTS: "Ranked by points a game, then by share of games won, then by fewest points against.",
    Ranking.WINS: "Ranked by share of games won, then by points a game, then by fewest points against.",
}
TOO_FEW = "Ranked last for playing under half as many games as others."


@dataclass(frozen=True)
class Card:
    """One player's tally."""

    games: Fraction = Fraction()
    """Players who shared a seat share its game, and its win, by the hands that each played."""
    wins: Fraction = Fraction()
    """A tie is half."""
    points: int = 0
    against: int = 0
    loners: int = 0
    euchres: int = 0

    def __add__(self, other: "Card") -> "Card":
        return Card(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    def a_game(self, count: Fraction | int) -> Fraction:
        return count / self.games if self.games else Fraction()


@dataclass(frozen=True)
class Standing:
    player: Player
    card: Card
    too_few: bool
    rank: int = 1
    """Players who are level on every count share one."""


def standings(evening: Evening) -> list[Standing]:
    """Of the games that are over, best first. A guest with no name has none."""
    cards = {each.id or each.name: (each, Card()) for each in (evening.players[n] for n in evening.here)}
    for place in evening.places():
        if result := evening.result(place):
            game = evening.games.get(place)
            for player, card in _by_hand(game) if game else _whole(evening.sitting(place), result):
                known, so_far = cards.get(player.id or player.name, (player, Card()))
                cards[player.id or player.name] = known, so_far + card
    most = max((card.games for _, card in cards.values()), default=0)

    def merit(line: Standing) -> tuple[Fraction | bool, ...]:
        card = line.card
        counts = (card.points, card.wins) if evening.ranking is Ranking.POINTS else (card.wins, card.points)
        return line.too_few, *(-card.a_game(count) for count in counts), card.a_game(card.against)

    lines = [Standing(player, card, 2 * card.games < most) for player, card in cards.values() if player.name]
    lines.sort(key=lambda line: (merit(line), line.player.name.casefold()))
    merits = list(map(merit, lines))
    return [replace(line, rank=1 + merits.index(merit(line))) for line in lines]


def _win(score: Score, team: Team) -> Fraction:
    return Fraction(score.leader is team) if score.leader else Fraction(1, 2)


def _whole(players: tuple[Player, ...], result: Result) -> Iterator[tuple[Player, Card]]:
    for seat, player, loners in zip(Seat, players, result.loners, strict=True):
        score, team = result.score, seat.team
        points = score[team], score[team.other]
        yield player, Card(Fraction(1), _win(score, team), *points, loners, result.euchres[team])


def _by_hand(game: Game) -> Iterator[tuple[Player, Card]]:
    """Points that were set by hand go to whoever played the next hand, or else the last."""
    played = [each for each in zip(game.hands, game.scores, strict=True) if each[0].call and each[0].over]
    played = played or [(game.hand, game.score)]
    share, before = Fraction(1, len(played)), Score()
    for hand, score in (*played[:-1], (played[-1][0], game.score)):
        gained, before = score - before, score
        beaten = hand.call.maker.team if hand.call and hand.outcome is Outcome.EUCHRED else None
        for seat, player in hand.players.items():
            team, marched = seat.team, hand.loner is seat and hand.outcome is Outcome.MARCH
            counts = gained[team], gained[team.other], int(marched), int(beaten is team.other)
            yield player, Card(share, share * _win(game.score, team), *counts)
