"""Python's own lines and variables. Usage: values.py look|loop|raise|spin|thread|child|arrays|tensors|tracer|timed"""

import collections
import multiprocessing
import sys
import threading
import time

LIMIT = 7


class Point:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    @property
    def loud(self):
        print("ran a property")

    def __repr__(self):
        print("ran a repr")
        return "point"


class Slotted:
    __slots__ = ("held", "unset")


def look(number, text="größe\n"):
    negative, huge, vast = -number, 2**100, 2**200
    reals = [0.5, 2.0, 1e-07, 1e20, float("nan")]
    nothing, flag, raw = None, True, b"a\x00\xff"
    pair, single, members = (1, "b"), (1,), {3}
    table = {"a": [1, 2], 5: {"deep": (0,)}, "gone": 0}
    del table["gone"]
    ordered = collections.OrderedDict(one=1)
    point, opened, slotted = Point(1, [2]), Point(3, 4), Slotted()
    vars(opened)["z"] = 5
    slotted.held = 6
    many = list(range(250))
    cycle = []
    cycle.append(cycle)

    def inner():
        return number + len(many)  # INNER

    later = inner()  # LOOK
    return locals(), later  # AFTER


def square(step):
    return step * step  # SQUARE


def loop():
    total = 0
    for step in range(5):  # FOR
        total += square(step)  # ADD
    print(total)  # PRINT
    if total < 0:
        print("never")  # NEVER


def fail(divisor):
    scale = 3
    return scale / divisor  # RAISE


def spin():
    print("ready", flush=True)
    for turn in range(3000):
        time.sleep(0.01)  # SLEEP
        square(turn)


def arrays():
    import numpy

    grid = numpy.arange(12, dtype="float32").reshape(3, 4)
    grid[0, 1] = numpy.nan
    turned, backwards, scalar = grid.T, grid[::-1], numpy.int16(-4)
    return grid, turned, backwards, scalar  # ARRAYS


def tensors():
    import torch

    image = torch.arange(24.0).reshape(2, 4, 3).permute(2, 0, 1)
    model = torch.nn.Sequential(torch.nn.Linear(3, 2, dtype=torch.bfloat16))
    loss, sparse = image.sum(), torch.eye(2).to_sparse()
    return image, model, loss, sparse  # TENSORS


def stand_in_for_triton(function):
    return function


jit = stand_in_for_triton


@jit
def kernel():
    return 1  # KERNEL


def tracer():
    print(sys.gettrace())


def timed():
    start = time.perf_counter()
    for step in range(2_000_000):
        square(step)
    print(time.perf_counter() - start, end="")


if __name__ == "__main__":
    mode = sys.argv[1]
    if mode == "look":
        look(12)  # CALL
    elif mode == "raise":
        fail(0)
    elif mode == "thread":
        threading.Thread(target=loop).start()
    elif mode == "child":
        worker = multiprocessing.get_context(sys.argv[2]).Process(target=loop)
        worker.start()
        worker.join()
    else:
        globals()[mode]()
