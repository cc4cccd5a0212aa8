"""Reads what Crafter's picture shows, and nothing else: the window around the player, the inventory and the daylight."""

from dataclasses import dataclass
from typing import Any

from crafter import constants, objects
from rulebook import GLYPHS, NEEDS, Json

Cell = tuple[int, int]

HALF_WIDTH, HALF_HEIGHT = 4, 3
WAYS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


@dataclass
class Figure:
    """A creature or an arrow. The picture does not show which one it is, or how hurt."""

    look: str
    at: Cell
    facing: str = ""
    id: str = ""

    @property
    def kind(self) -> str:
        return self.look.partition("-")[0]


@dataclass
class Picture:
    """One step's picture. Cells count from the start, as a player could by watching the ground scroll."""

    at: Cell
    facing: str
    look: str
    tiles: dict[Cell, str]
    figures: list[Figure]
    inventory: dict[str, int]
    daylight: float

    @property
    def asleep(self) -> bool:
        return self.look == "player-sleep"

    @property
    def bag(self) -> dict[str, int]:
        return {item: n for item, n in self.inventory.items() if n > 0 and item not in NEEDS}

    def beside(self, way: str) -> Cell:
        dx, dy = next((offset for offset, name in WAYS.items() if name == way), (0, 0))
        return self.at[0] + dx, self.at[1] + dy

    def figure_at(self, cell: Cell) -> Figure | None:
        return next((figure for figure in self.figures if figure.at == cell), None)

    def enterable(self, way: str) -> bool:
        """Whether a move would be a step, and not just a turn."""
        cell = self.beside(way)
        return self.tiles[cell] in (*constants.walkable, "lava") and not self.figure_at(cell)

    def view(self) -> Json:
        left, top = self.at[0] - HALF_WIDTH, self.at[1] - HALF_HEIGHT
        columns, rows = range(left, left + 2 * HALF_WIDTH + 1), range(top, top + 2 * HALF_HEIGHT + 1)
        return {"origin": [left, top], "rows": ["".join(GLYPHS[self.tiles[x, y]] for x in columns) for y in rows]}


class Camera:
    """Takes the pictures of one episode, and gives each figure the id of the likeliest one in the picture before."""

    def __init__(self, env: Any) -> None:
        self.world, self.player = env._world, env._player
        self.start = self.player.pos.tolist()
        self.before: list[Figure] = []
        self.serial = 0

    def take(self) -> Picture:
        px, py = self.player.pos.tolist()
        tiles, figures = {}, []
        for y in range(py - HALF_HEIGHT, py + HALF_HEIGHT + 1):
            for x in range(px - HALF_WIDTH, px + HALF_WIDTH + 1):
                material, occupant = self.world[x, y]
                cell = x - self.start[0], y - self.start[1]
                tiles[cell] = material or "edge"
                if isinstance(occupant, objects.Plant):
                    tiles[cell] = "ripe_plant" if occupant.ripe else "plant"
                elif isinstance(occupant, objects.Arrow):
                    figures.append(Figure(occupant.texture, cell, WAYS[tuple(occupant.facing)]))
                elif occupant is not None and occupant is not self.player:
                    figures.append(Figure(occupant.texture, cell))
        self.follow(figures)
        at, facing = (px - self.start[0], py - self.start[1]), WAYS[tuple(self.player.facing)]
        return Picture(at, facing, self.player.texture, tiles, figures, dict(self.player.inventory), float(self.world.daylight))

    def follow(self, figures: list[Figure]) -> None:
        for steps in (0, 1):
            for figure in figures:
                alike = (old for old in self.before if old.look == figure.look and apart(old.at, figure.at) == steps)
                if not figure.id and (old := next(alike, None)):
                    figure.id = old.id
                    self.before.remove(old)
        for figure in figures:
            if not figure.id:
                self.serial += 1
                figure.id = f"{figure.kind[0]}{self.serial}"
        self.before = list(figures)


def apart(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
