"""Films a script. Only the parts of the picture in which something moved are drawn again."""

import functools
from collections.abc import Callable, Hashable, Iterator

from companion.simulation import sprites
from companion.simulation.conditions import PERFECT, Conditions
from companion.simulation.lamp import Lamp
from companion.simulation.players import Forearm, Players
from companion.simulation.scenery import Artwork, Scenery
from companion.simulation.script import Piece, Pose, Scene, Script
from companion.simulation.sprites import Box, Sprite
from companion.simulation.webcam import SimulatedWebcam
from companion.vision.arrays import MatLike
from companion.vision.sources.film import Frame, Wanted

FPS = 15
_SHUTTER = 1 / 80  # seconds

Thing = tuple[Hashable, Callable[[], list[Sprite]]]
"""A key that stays the same while the thing is still, and how to draw its shadow and itself."""


class Renderer:
    def __init__(self, script: Script, conditions: Conditions = PERFECT) -> None:
        self._script, self._conditions = script, conditions
        self._webcam, self._lamp = SimulatedWebcam(script, conditions), Lamp(script, conditions)
        self._players = Players(script, conditions)
        self._by_second: dict[int, list[Piece]] = {}
        for piece in sorted(script.pieces, key=lambda piece: piece.arm is not None):
            for second in range(int(piece.keys[0][0]), int(piece.keys[-1][0]) + 1):
                self._by_second.setdefault(second, []).append(piece)
        self._scene: Scene | None = None
        self._filmed = functools.lru_cache(maxsize=1)(self._film)

    def frames(self, fps: float = FPS, wanted: Wanted = lambda _: True) -> Iterator[Frame]:
        """The whole film, without the frames of a lost camera."""
        times = (number / fps for number in range(int(self._script.length * fps)))
        return ((at, self.frame(at)) for at in times if wanted(at) and not self._script.is_blind(at))

    def frame(self, at: float) -> MatLike:
        """Any moment, in any order. The picture is never changed afterwards, and must not be."""
        return self._filmed(self._webcam.moment(at))

    def _set(self, scene: Scene) -> None:
        self._scene, self._view = scene, scene.viewpoint
        self._whole: Box = (0, 0, *self._view.size)
        self._scenery = Scenery(self._script, self._conditions, scene.light)
        self._bare = self._scenery.table(self._view)
        self._picture = self._bare.copy()
        self._drawn: dict[Hashable, list[Sprite]] = {}
        self._rested: dict[Hashable, list[Sprite]] = {}

    def _film(self, at: float) -> MatLike:
        if (scene := self._script.scene(at)) is not self._scene:
            self._set(scene)
        before = self._drawn
        self._drawn = {key: before[key] if key in before else draw() for key, draw in self._things(at)}
        every = before | self._drawn
        moved = [sprite.box for key in before.keys() ^ self._drawn.keys() for sprite in every[key]]
        for box in sprites.merged(moved):
            self._repaint(box)
        return self._webcam.film(self._picture, at, self._lamp.heads(self._view, at))

    def _repaint(self, box: Box) -> None:
        left, top, right, bottom = (max(0, edge) for edge in box)
        self._picture[top:bottom, left:right] = self._bare[top:bottom, left:right]
        for thing in self._drawn.values():
            for sprite in thing:
                sprite.paint(self._picture, box)

    def _things(self, at: float) -> Iterator[Thing]:
        """From the bottom up."""
        players, scenery = self._players, self._scenery
        for mug in players.mugs(at):
            yield mug, functools.partial(self._draw, scenery.mug(), mug, self._whole)
        yield from map(self._forearm, players.forearms(at))
        for piece in self._by_second.get(int(at), ()):
            if pose := piece.pose(at):
                yield (piece, pose), functools.partial(self._piece, piece, pose, at)
        for fan in players.fans(at):
            faces = fan.rest.shows_face(self._view)
            cards = fan.cards if faces else (None,) * len(fan.cards)
            arm = self._forearm(players.holding_arm(fan))
            held = self._swaying((fan.seat, cards), scenery.fan(fan.seat, cards), fan.rest, fan.strayed)
            yield from (arm, held) if faces else (held, arm)

    def _piece(self, piece: Piece, pose: Pose, at: float) -> list[Sprite]:
        if piece.arm:
            art = self._scenery.arm(piece.arm, piece.other_hand)
        else:
            face = piece.card if pose.shows_face(self._view) else None
            art = self._scenery.card(face, piece.deck, piece.glare, pose.lift > 0.5)
        earlier = piece.pose(at - _SHUTTER) or pose
        smear = pose.seen(self._view) - earlier.seen(self._view) if earlier is not pose else 0j
        return self._draw(art, pose, self._whole, smear)

    def _forearm(self, arm: Forearm) -> Thing:
        return self._swaying(arm.seat, self._scenery.arm(arm.seat, True), arm.rest, arm.strayed)

    def _swaying(self, name: Hashable, art: Artwork, rest: Pose, strayed: complex) -> Thing:
        """A thing that is large and never still is drawn once at rest, and then slid about."""
        shift = rest._replace(at=rest.at + strayed).seen(self._view) - rest.seen(self._view)
        x, y, spare = round(shift.real), round(shift.imag), round(self._view.scale)

        def draw() -> list[Sprite]:
            if (name, rest) not in self._rested:
                if len(self._rested) > 60:
                    self._rested.clear()
                width, height = self._view.size
                self._rested[name, rest] = self._draw(
                    art, rest, (-spare, -spare, width + spare, height + spare)
                )
            return [sprite.moved(x, y) for sprite in self._rested[name, rest]]

        return (name, rest, x, y), draw

    def _draw(self, art: Artwork, pose: Pose, within: Box, smear: complex = 0j) -> list[Sprite]:
        seen = functools.partial(pose.seen, self._view)
        drawn = [sprites.photograph(art, seen, within, smear, self._script.setting.blur)]
        if self._lamp.depth and pose.above(0) > 0.02 and not pose.lift:
            falls = functools.partial(self._lamp.falls, pose, self._view)
            drawn.insert(0, sprites.shadow(art, falls, within, self._lamp.depth))
        return [sprite for sprite in drawn if sprite]
