"""Triton kernels whose values are looked at. Usage: triton_values.py KERNEL TYPE [FOLDER]

With a folder, it saves there what NumPy computes for the program (1, 0) at the kernel's marked line.
"""

import hashlib
import sys

import numpy
import triton
import triton.language as tl


@triton.jit
def shifted(values):
    greatest = tl.max(values, axis=0)
    return values - greatest  # HELPER


@triton.jit
def softmax(x_ptr, y_ptr, columns, BLOCK: tl.constexpr):
    """One program for each row."""
    row = tl.program_id(0)
    offsets = tl.arange(0, BLOCK)
    mask = offsets < columns
    x = tl.load(x_ptr + row * columns + offsets, mask=mask, other=-float("inf"))
    x = x.to(tl.float32)  # LOADED
    powers = tl.exp(shifted(x))
    total = tl.sum(powers, axis=0)  # SUM
    y = (powers / total).to(y_ptr.dtype.element_ty)
    tl.store(y_ptr + row * columns + offsets, y, mask=mask)  # SOFTMAX


@triton.jit
def product(a_ptr, b_ptr, c_ptr, size, BLOCK: tl.constexpr, DEPTH: tl.constexpr):
    rows = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    columns = tl.program_id(1) * BLOCK + tl.arange(0, BLOCK)
    inner = tl.arange(0, DEPTH)
    acc = tl.zeros((BLOCK, BLOCK), tl.float32)
    for k in range(0, size, DEPTH):
        a = tl.load(a_ptr + rows[:, None] * size + (k + inner)[None, :])
        b = tl.load(b_ptr + (k + inner)[:, None] * size + columns[None, :])
        acc = tl.dot(a, b, acc)  # PRODUCT
    tl.store(c_ptr + rows[:, None] * size + columns[None, :], acc)


@triton.jit
def attention(q_ptr, k_ptr, v_ptr, out_ptr, size, BLOCK: tl.constexpr, WIDTH: tl.constexpr):
    rows = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    features = tl.arange(0, WIDTH)
    q = tl.load(q_ptr + rows[:, None] * WIDTH + features[None, :])
    peak = tl.full((BLOCK,), -float("inf"), tl.float32)
    total = tl.zeros((BLOCK,), tl.float32)
    acc = tl.zeros((BLOCK, WIDTH), tl.float32)
    for start in tl.range(0, size, BLOCK, num_stages=3):
        places = (start + tl.arange(0, BLOCK))[:, None] * WIDTH + features[None, :]
        scores = tl.dot(q, tl.trans(tl.load(k_ptr + places))) * 0.125
        new_peak = tl.maximum(peak, tl.max(scores, axis=1))
        weights = tl.exp(scores - new_peak[:, None])
        scale = tl.exp(peak - new_peak)
        total = total * scale + tl.sum(weights, axis=1)
        acc = tl.dot(weights.to(q.dtype), tl.load(v_ptr + places), acc * scale[:, None])
        peak = new_peak  # ATTENTION
    tl.store(out_ptr + rows[:, None] * WIDTH + features[None, :], acc / total[:, None])


def run_softmax(make, numbers):
    x, y = make(64, 768), make(64, 768)
    softmax[(64,)](x, y, 768, BLOCK=1024)
    padded = numpy.concatenate([numbers(x)[1], numpy.full(256, -numpy.inf)])
    powers = numpy.exp(padded - padded.max())
    return y, {"x": padded, "powers": powers, "y": powers / powers.sum()}


def run_product(make, numbers):
    a, b, c = make(256, 256), make(256, 256), make(256, 256)
    product[(4, 4)](a, b, c, 256, BLOCK=64, DEPTH=32)
    left, right = numbers(a)[64:128], numbers(b)[:, :64]
    return c, {"a": left[:, 64:96], "b": right[64:96], "acc": left[:, :64] @ right[:64]}


def run_attention(make, numbers):
    q, k, v, out = (make(256, 64) for _ in range(4))
    attention[(4,)](q, k, v, out, 256, BLOCK=64, WIDTH=64)
    scores = numbers(q)[64:128] @ numbers(k)[:128].T * 0.125
    weights = numpy.exp(scores - scores.max(axis=1, keepdims=True))
    acc = weights @ numbers(v)[:128]
    return out, {"q": numbers(q)[64:128], "scores": scores[:, 64:], "total": weights.sum(axis=1), "acc": acc}


def run_compiled(make, _):
    import torch

    return torch.compile(lambda x: torch.softmax(x * 2, dim=1))(make(64, 768)), {}


def main():
    import torch

    def make(*shape):
        return torch.randn(*shape, device="cuda").to(getattr(torch, sys.argv[2]))

    def numbers(tensor):
        return tensor.double().cpu().numpy()

    torch.manual_seed(0)
    result, expected = globals()["run_" + sys.argv[1]](make, numbers)
    for name, values in expected.items() if len(sys.argv) > 3 else ():
        numpy.save(f"{sys.argv[3]}/{name}.npy", values)
    print(hashlib.sha256(numbers(result).tobytes()).hexdigest())


if __name__ == "__main__":
    main()
