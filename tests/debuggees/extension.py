"""Builds a PyTorch extension in the folder that it is given, as torch does it, and calls it."""

import sys

import torch
from torch.utils.cpp_extension import load

folder = sys.argv[1]
load("doubling", [folder + "/doubling.cu"], build_directory=folder, is_python_module=False)
print("sum", torch.ops.doubling.twice(torch.arange(256.0, device="cuda")).sum().item())
