"""Computes for a while, says whether a debugger is there, and then does what its argument names."""

import sys

import torch


def say_who_is_there():
    with open("/proc/self/status") as status:
        print("alone" if "TracerPid:\t0\n" in status.read() else "debugged", flush=True)


def unused():
    return 0  # UNREACHED


layer = torch.nn.Conv2d(3, 8, 3).cuda()
images = torch.ones(4, 3, 16, 16, device="cuda")
for _ in range(20):
    total = layer(images).flatten(1).softmax(1) @ torch.ones(8 * 14 * 14, 2, device="cuda")
    total.sum().backward()
say_who_is_there()
print("total", round(total.sum().item()))  # TOTAL
if "profiler" in sys.argv:
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]):
        layer(images)
if "memory" in sys.argv:
    torch.empty(1 << 45, device="cuda")  # MEMORY
if "assert" in sys.argv:
    table = torch.nn.Embedding(4, 8).cuda()
    table(torch.tensor([1, 9], device="cuda"))  # ASSERT
    torch.cuda.synchronize()
