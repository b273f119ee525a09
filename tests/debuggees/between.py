"""Goes wrong between the kernels of PyTorch, or does right what looks wrong. Its arguments name functions below."""

import math
import sys

import torch


def reuse(records_stream=False):
    side = torch.cuda.Stream()
    offloaded = torch.zeros(1 << 20).pin_memory()
    activation = torch.full((1 << 20,), 3.0, device="cuda")
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        torch.cuda._sleep(40_000_000)
        offloaded.copy_(activation, non_blocking=True)  # OFFLOAD
    if records_stream:
        activation.record_stream(side)
    del activation  # FREE
    scratch = torch.full((1 << 20,), -1.0, device="cuda")  # REUSE
    torch.cuda.synchronize()
    return offloaded.sum().item() + scratch[0].item()


def stream():
    values = torch.rand(256, 256, device="cuda")
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        product = values @ values  # SIDE PRODUCT
    total = product + 1  # NO WAIT
    torch.cuda.synchronize()
    return total


def workspace():
    values = torch.ones(1000, device="cuda")
    scratch = torch.ones(1000, device="cuda")
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        torch.add(values, 1, out=scratch)  # CAPTURED
    graph.replay()
    scratch = torch.ones(2000, device="cuda")  # GROW
    graph.replay()
    torch.cuda.synchronize()


def write_past():
    values = torch.zeros(100, device="cuda")  # SHORT
    torch.ops.aten._reshape_alias(values, (101,), (1,)).fill_(2)  # WRITE PAST
    torch.cuda.synchronize()


def read_past():
    rows, weights = torch.ones(100, 128, device="cuda"), torch.ones(128, 64, device="cuda")
    return (torch.ops.aten._reshape_alias(rows, (101, 128), (128, 1)) @ weights).sum().item()  # READ PAST


def overflow():
    keys = torch.full((64, 128), 30.0, device="cuda", dtype=torch.float16)
    scores = keys @ keys.T  # OVERFLOW
    return torch.softmax(scores / math.sqrt(128), dim=-1).sum().item()


def backward():
    values = torch.zeros(8, device="cuda", requires_grad=True)
    roots = values.sqrt()  # ROOT
    (roots * 2).sum().backward()
    torch.cuda.synchronize()


def leak():
    kept = []
    values = torch.ones(1000, device="cuda")
    for _ in range(20):
        kept.append(values * 2)  # LEAK
    torch.cuda.synchronize()
    sys.kept = kept


def masks():
    scores = torch.randn(64, 64, device="cuda")
    masked = scores.masked_fill(torch.ones(64, 64, device="cuda", dtype=torch.bool).triu(1), -math.inf)
    least = torch.minimum(torch.full((64,), math.inf, device="cuda"), scores[0])
    return (torch.softmax(masked, -1).sum() + least.sum()).item()


def scaler():
    layer = torch.nn.Linear(64, 64).cuda()
    optimiser = torch.optim.SGD(layer.parameters(), lr=0.01)
    scale = torch.amp.GradScaler(init_scale=2.0**24)
    for _ in range(12):
        with torch.autocast("cuda", torch.float16):
            loss = layer(torch.ones(32, 64, device="cuda")).float().square().mean()
        scale.scale(loss).backward()
        scale.unscale_(optimiser)
        torch.nn.utils.clip_grad_norm_(layer.parameters(), 1)
        scale.step(optimiser)
        scale.update()
        optimiser.zero_grad()
    return loss.item()


def halves():
    values, results = torch.rand(512, 256, device="cuda"), torch.empty(512, 256, device="cuda")
    weights = torch.rand(256, 256, device="cuda")
    for half, side in enumerate([torch.cuda.Stream(), torch.cuda.Stream()]):
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side):
            rows = slice(256 * half, 256 * half + 256)
            torch.mm(values[rows], weights, out=results[rows])
    torch.cuda.synchronize()
    return results.sum().item()


def shared():
    values = torch.arange(1000.0, device="cuda")
    values.untyped_storage()._share_cuda_()
    return values.sum().item()


def right():
    torch.manual_seed(1)
    print("RESULT", [round(result, 2) for result in (reuse(True), masks(), scaler(), halves(), shared())])


for name in sys.argv[1:]:
    globals()[name]()
    torch.cuda.synchronize()
