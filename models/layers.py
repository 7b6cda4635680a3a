"""The four networks, in PyTorch."""

import torch
from torch import Tensor, nn

from companion.vision.following.detector import CELL, PATCH, Kind
from companion.vision.reading.networks import BODY_HEADS, HEADS
from companion.vision.reading.places import BODY, CROP

KINDS = len(Kind) * (CELL // PATCH) ** 2
"""So many of the detector's numbers for a cell are the kinds of its patches."""


def convolve(before: int, after: int, stride: int = 1, size: int = 3, dilation: int = 1) -> nn.Sequential:
    padding = dilation * (size - 1) // 2
    return nn.Sequential(
        nn.Conv2d(before, after, size, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(after),
        nn.ReLU(inplace=True),
    )


class DetectorLayers(nn.Module):
    """About 1,450 multiply-adds a pixel. `vision/following/detector.py` says what its numbers mean."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            convolve(3, 16, 2), convolve(16, 24, 2), convolve(24, 40, 2), convolve(40, 40)
        )
        self.coarse = convolve(40, 64, 2)
        self.near = convolve(64, 64)
        self.wide = nn.Sequential(convolve(64, 64, dilation=2), convolve(64, 64))
        self.back = nn.Sequential(convolve(64, 40, size=1), nn.Upsample(scale_factor=2))
        self.mix = convolve(40, 48)
        self.head = nn.Conv2d(48, KINDS + 10, 1)
        nn.init.zeros_(self.head.weight)

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        coarse = self.coarse(fine)
        coarse = coarse + self.near(coarse)
        cells: Tensor = self.head(self.mix(fine + self.back(coarse + self.wide(coarse))))
        return cells


class FinderLayers(nn.Module):
    """About 1,850 multiply-adds a pixel, which is what following a film can afford."""

    def __init__(self) -> None:
        super().__init__()
        self.early = nn.Sequential(
            convolve(3, 16, 2),
            convolve(16, 24, 2),
            convolve(24, 24),
            convolve(24, 48, 2),
            convolve(48, 48),
        )
        self.wide = nn.Sequential(convolve(48, 48, dilation=2), convolve(48, 48))
        self.mix = convolve(48, 64, size=1)
        self.head = nn.Conv2d(64, 8, 1)
        nn.init.zeros_(self.head.weight)
        self.head.bias = nn.Parameter(torch.tensor([-4.0, 0, 0, 0, 0, 0, 0, 0]))

    def forward(self, picture: Tensor) -> Tensor:
        early = self.early(picture)
        cells: Tensor = self.head(self.mix(early + self.wide(early)))
        return cells


class ReaderLayers(nn.Module):
    """About 10 million multiply-adds a crop."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            convolve(3, 24, 2, size=5),
            convolve(24, 32),
            convolve(32, 64, 2),
            convolve(64, 64),
            convolve(64, 96, 2),
            convolve(96, 96),
            nn.Flatten(),
        )
        cells = CROP[0] * CROP[1] // 64
        self.mix = nn.Sequential(nn.Linear(96 * cells, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU())
        self.head = nn.Linear(192, sum(HEADS))
        nn.init.zeros_(self.head.weight)

    def forward(self, crops: Tensor) -> Tensor:
        shapes = self.shapes(crops)
        return torch.cat([self.head(self.mix(shapes)), shapes], 1)


class BodyLayers(nn.Module):
    """About 15 million multiply-adds a crop."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            convolve(3, 24, 2, size=5),
            convolve(24, 32),
            convolve(32, 64, 2),
            convolve(64, 64, 2),
            convolve(64, 64),
        )
        self.layout = nn.Sequential(convolve(64, 96, 2), convolve(96, 96), nn.Flatten())
        cells = BODY[0] * BODY[1] // 256
        self.mix = nn.Sequential(nn.Linear(96 * cells, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU())
        self.head = nn.Linear(128, sum(BODY_HEADS))
        nn.init.zeros_(self.head.weight)
        self.cell_head = nn.Conv2d(64, 5, 1)

    def forward(self, crops: Tensor) -> Tensor:
        """In training it also says of each 8-pixel cell whether it is of this card, and of which suit.

        That teaches it pips, and not to read the card on top, far sooner than one answer a crop does.
        """
        shapes = self.shapes(crops)
        said: Tensor = self.head(self.mix(self.layout(shapes)))
        return torch.cat([said, self.cell_head(shapes).flatten(1)], 1) if self.training else said
