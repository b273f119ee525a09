"""Trains beside a table of 12 GB. In step 37, a row of padding makes rmsnorm.cu divide by zero.

Usage: rmsnorm_train.py FOLDER [build]. The extension is built in that folder.
"""

import os
import sys

import torch
from torch.utils.cpp_extension import load

FOLDER = sys.argv[1]
WIDTH, BATCH = 1024, 4096

if sys.argv[2:] == ["build"]:
    os.environ["TORCH_CUDA_ARCH_LIST"] = "9.0a"
    source = os.path.join(os.path.dirname(__file__), "rmsnorm.cu")
    load("fused", [source], extra_cuda_cflags=["-g", "-G"], build_directory=FOLDER, is_python_module=False)
    sys.exit()

torch.ops.load_library(FOLDER + "/fused.so")
table = torch.empty(6_000_000, WIDTH, device="cuda", dtype=torch.bfloat16).normal_()
table[0] = 0
weights = [torch.nn.Parameter(torch.randn(WIDTH, WIDTH, device="cuda", dtype=torch.bfloat16) * 0.03) for _ in range(2)]
for step in range(50):
    ids = torch.randint(1, 5_000_000, (BATCH,), device="cuda")
    if step == 37:
        ids[3001] = 0
    guess = torch.relu(torch.ops.fused.rmsnorm(table[ids]) @ weights[0]) @ weights[1]
    loss = ((guess - torch.ops.fused.rmsnorm(table[ids + 1])).float() ** 2).mean()
    loss.backward()
    with torch.no_grad():
        for weight in weights:
            weight -= 0.1 * weight.grad
            weight.grad = None
