"""One case of each test fails: the first in its comparison, and the second in a kernel of PyTorch's own."""

import pytest
import torch
from triton_layernorm import ln


@pytest.mark.parametrize("n", [256, 1024, 768, 512])
def test_layernorm(n):
    x = torch.randn(64, n, device="cuda") + 2
    w = torch.ones(n, device="cuda")
    torch.testing.assert_close(ln(x, w), torch.nn.functional.layer_norm(x, (n,), w), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("length", [16, 512, 513, 64])
def test_positions(length):
    emb = torch.nn.Embedding(512, 64).cuda()
    pos = torch.arange(length, device="cuda")
    assert emb(pos).sum().isfinite().item()
