# One id in one batch is just past the table. PyTorch raises at some later call, and never says which id.
import torch

table = torch.nn.Embedding(512, 64).cuda()


def batch(step):
    ids = torch.arange(256)
    if step == 7:
        ids[200] = 512
    return ids.cuda()


total = torch.zeros((), device="cuda")
with torch.no_grad():
    for step in range(10):
        ids = batch(step)
        vectors = table(ids)  # LOOKUP
        total += vectors.square().mean()
print(total.item())
