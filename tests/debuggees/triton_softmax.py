"""A Triton kernel. Each row of its input is constant, so its sum of exponentials is the row's length."""

import torch
import triton
import triton.language as tl


@triton.jit
def softmax(x_ptr, y_ptr, n, block: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, block)
    x = tl.load(x_ptr + row * n + cols, mask=cols < n, other=-float("inf"))  # LOAD
    e = tl.exp(x - tl.max(x, axis=0))
    s = tl.sum(e, axis=0)  # SUM
    tl.store(y_ptr + row * n + cols, e / s, mask=cols < n)  # STORE


rows = torch.arange(64.0, device="cuda").repeat_interleave(1000)
result = torch.empty_like(rows)
softmax[(64,)](rows, result, 1000, block=1024)
print("sum", round(result.sum().item()))
