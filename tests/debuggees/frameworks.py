"""Right programs of the frameworks. Each prints a result, which a checked run must leave as it is."""

import os
import sys


def attention():
    """cuDNN compiles its kernels at run time, with options that admit no others."""
    import torch
    from torch.nn.attention import SDPBackend, sdpa_kernel

    torch.manual_seed(1)
    query = torch.randn(2, 4, 128, 64, device="cuda", dtype=torch.bfloat16)
    with sdpa_kernel(SDPBackend.CUDNN_ATTENTION):
        return torch.nn.functional.scaled_dot_product_attention(query, query, query).float().sum().item()


def graphs():
    import torch

    torch.manual_seed(1)
    run = torch.compile(lambda x: torch.softmax(x @ x, -1).pow(2).sum(0), mode="reduce-overhead")
    values = torch.randn(300, 300, device="cuda")
    return [run(values).sum().item() for _ in range(4)][-1]


def scan():
    """Its kernel adds up shared memory that nothing has written, and then drops those sums."""
    import cupy

    values = cupy.arange(3700, dtype=cupy.float32).reshape(100, 37) % 7
    return float(cupy.cumsum(values, axis=1).sum() + cupy.cumsum(values, axis=0).sum())


def capture():
    import cupy

    values = cupy.arange(1000, dtype=cupy.float32)
    with cupy.cuda.Stream(non_blocking=True) as stream:
        cupy.cuda.Device().synchronize()
        result = (values + 1) * 2
        stream.begin_capture()
        result = (values + 1) * 3
        stream.end_capture().launch(stream)
        return float(result.sum())


def tuned():
    """XLA tries several kernels for each reduction, some of which have one elected lane start a tensor copy."""
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    import jax.numpy as jnp

    values = jnp.arange(60_000, dtype=jnp.float32).reshape(200, 300) % 7
    return float(jnp.cumsum(values, 1).max())


print(f"RESULT {globals()[sys.argv[1]]():.2f}")
