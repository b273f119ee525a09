"""Times a training step of a small GPT-2.

Its arguments are the count of steps, and "anomaly" for PyTorch's own check or "hashes" for its DebugMode.
With "turns", it says READY and then times so many steps for each line of its input.
With "fault", a kernel's assertion fails at the end.
"""

import contextlib
import sys
import time

import torch
from transformers import GPT2Config, GPT2LMHeadModel

WARM_UP = 2
torch.manual_seed(1)
torch.autograd.set_detect_anomaly("anomaly" in sys.argv)
shape = {"n_layer": 4, "n_embd": 512, "n_head": 8, "vocab_size": 8192}
model = GPT2LMHeadModel(GPT2Config(**shape, resid_pdrop=0, embd_pdrop=0, attn_pdrop=0)).cuda()
optimiser = torch.optim.AdamW(model.parameters(), lr=1e-4)
tokens = torch.randint(0, 8192, (16, 512), device="cuda")


def step():
    with contextlib.ExitStack() as modes:
        if "hashes" in sys.argv:
            from torch.utils._debug_mode import DebugMode

            modes.enter_context(DebugMode())
            modes.enter_context(DebugMode.log_tensor_hashes())
        with torch.autocast("cuda", torch.bfloat16):
            loss = model(tokens, labels=tokens).loss
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    return loss


def time_steps(count):
    torch.cuda.synchronize()
    start = time.time()
    for _ in range(count):
        loss = step()
    print(f"RESULT {loss.item():.2f}")
    print(f"STEP {(time.time() - start) / count * 1e3:.1f} ms", flush=True)


for _ in range(WARM_UP):
    step()
if "turns" in sys.argv:
    print("READY", flush=True)
    for _ in sys.stdin:
        time_steps(int(sys.argv[1]))
else:
    time_steps(int(sys.argv[1]) - WARM_UP)
if "fault" in sys.argv:
    model(tokens + 8192)  # FAULT
    torch.cuda.synchronize()
