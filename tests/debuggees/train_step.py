"""Times a training step of a small GPT-2.

Its arguments are the count of steps, and "anomaly" for PyTorch's own check.
"""

import sys
import time

import torch
from transformers import GPT2Config, GPT2LMHeadModel

WARM_UP = 2
steps = int(sys.argv[1])
torch.manual_seed(1)
torch.autograd.set_detect_anomaly("anomaly" in sys.argv)
shape = {"n_layer": 4, "n_embd": 512, "n_head": 8, "vocab_size": 8192}
model = GPT2LMHeadModel(GPT2Config(**shape, resid_pdrop=0, embd_pdrop=0, attn_pdrop=0)).cuda()
optimiser = torch.optim.AdamW(model.parameters(), lr=1e-4)
tokens = torch.randint(0, 8192, (16, 512), device="cuda")
for step in range(steps):
    if step == WARM_UP:
        torch.cuda.synchronize()
        start = time.time()
    with torch.autocast("cuda", torch.bfloat16):
        loss = model(tokens, labels=tokens).loss
    loss.backward()
    optimiser.step()
    optimiser.zero_grad()
print(f"RESULT {loss.item():.2f}")
print(f"STEP {(time.time() - start) / (steps - WARM_UP) * 1e3:.1f} ms")
