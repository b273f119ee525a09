"""A pipelined matrix product in Triton, with plain loads and with TMA."""

import hashlib

import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor

SIDE = 512
TILE = 128
DEPTH = 64


@triton.jit
def with_loads(a, b, c, SIDE: tl.constexpr, TILE: tl.constexpr, DEPTH: tl.constexpr):
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)
    columns = tl.program_id(1) * TILE + tl.arange(0, TILE)
    sums = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, SIDE, DEPTH):
        steps = start + tl.arange(0, DEPTH)
        left = tl.load(a + rows[:, None] * SIDE + steps[None, :])
        right = tl.load(b + steps[:, None] * SIDE + columns[None, :])
        sums = tl.dot(left, right, sums)
    tl.store(c + rows[:, None] * SIDE + columns[None, :], sums.to(tl.float16))


@triton.jit
def with_tma(a, b, c, SIDE: tl.constexpr, TILE: tl.constexpr, DEPTH: tl.constexpr):
    row = tl.program_id(0) * TILE
    column = tl.program_id(1) * TILE
    sums = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, SIDE, DEPTH):
        sums = tl.dot(a.load([row, start]), b.load([start, column]), sums)
    c.store([row, column], sums.to(tl.float16))


def show(result):
    print("RESULT", hashlib.sha256(result.cpu().numpy().tobytes()).hexdigest()[:16])


def main():
    torch.manual_seed(1)
    a, b = (torch.randn(SIDE, SIDE).half().cuda() for _ in range(2))
    grid = (SIDE // TILE, SIDE // TILE)
    c = torch.empty_like(a)
    with_loads[grid](a, b, c, SIDE, TILE, DEPTH, num_stages=3, num_warps=8)
    show(c)
    c = torch.empty_like(a)
    tiles = [(a, [TILE, DEPTH]), (b, [DEPTH, TILE]), (c, [TILE, TILE])]
    descriptors = [TensorDescriptor.from_tensor(tensor, shape) for tensor, shape in tiles]
    with_tma[grid](*descriptors, SIDE, TILE, DEPTH, num_stages=3, num_warps=4)
    show(c)


main()
