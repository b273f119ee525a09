"""Writes a CUDA program of pipelined and cooperating kernels, each in a right form and with one race planted.

Usage: plant_races.py SEED ROUNDS OUTPUT. Each bug is planted once in each round, with other sizes. The program takes
"right" or "wrong", and optionally the number of one kernel. It prints a digest of each result.
"""

import random
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Bug:
    """Replaces a part of the text. With `before`, it moves that part in front of another."""

    part: str
    replacement: str = ""
    before: str = ""
    form: str = ""

    def planted_in(self, text: str) -> str:
        assert self.part in text and self.before in text, self
        if self.before:
            return text.replace(self.part, "").replace(self.before, f"{self.part}\n{self.before}")
        return text.replace(self.part, self.replacement)


@dataclass
class Kernel:
    """Its text has `t` for the thread, `b` for the block, and `i` for the thread in the grid."""

    text: str
    bugs: list[Bug]
    condition: str = "1"
    threads: int = 0
    attributes: str = ""
    form: str = "Plain"


AMPERE = "__CUDA_ARCH__ >= 800"
HOPPER = "__CUDA_ARCH__ >= 900"
HOPPER_ALONE = "defined(__CUDA_ARCH_FEAT_SM90_ALL)"

STAGES = """__shared__ alignas(128) float tile[2][256];
__shared__ unsigned long long full[2], empty[2];
for (int s = 0; t == 0 && s < 2; ++s) { INIT(&full[s], 1); INIT(&empty[s], 128); }
PROXY_FENCE();
__syncthreads();
float sum = 0;
if (t < 128) {
PRODUCER
for (int k = 0; t == 0 && k < STEPS; ++k) {
WAIT(&empty[k % 2], k / 2 % 2 ^ 1);
EXPECT(&full[k % 2], 1024);
LOAD;
}
} else {
CONSUMER
for (int k = 0; k < STEPS; ++k) {
WAIT(&full[k % 2], k / 2 % 2);
sum += tile[k % 2][255 - t] + tile[k % 2][t];
ARRIVE(&empty[k % 2]);
}
out[i] = sum;
}
__nanosleep(20000);"""
STAGE_READ = "sum += tile[k % 2][255 - t] + tile[k % 2][t];"
STAGE_BUGS = [
    Bug(STAGE_READ, before="WAIT(&full[k % 2], k / 2 % 2);"),
    Bug("ARRIVE(&empty[k % 2]);", before=STAGE_READ),
    Bug("tile[k % 2][255 - t]", "tile[1 - k % 2][255 - t]"),
    Bug("WAIT(&empty[k % 2], k / 2 % 2 ^ 1);", "WAIT(&full[k % 2], k / 2 % 2 ^ 1);"),
]

KERNELS = [
    Kernel(
        """__shared__ float tile[2][THREADS];
float sum = 0;
COPY(&tile[0][t], &in[i]);
COMMIT();
for (int k = 0; k < STEPS; ++k) {
COPY(&tile[1 - k % 2][t], &in[i + (k + 1) * THREADS]);
COMMIT(); // next
WAIT_GROUP(1);
__syncthreads(); // filled
sum += tile[k % 2][THREADS - 1 - t];
__syncthreads(); // emptied
}
WAIT_GROUP(0);
out[i] = sum;""",
        [
            Bug("WAIT_GROUP(1);"),
            Bug("WAIT_GROUP(1);", "WAIT_GROUP(2);"),
            Bug("COMMIT(); // next"),
            Bug("__syncthreads(); // filled", before="WAIT_GROUP(1);"),
            Bug("__syncthreads(); // emptied"),
            Bug("__syncthreads(); // filled", form="InGraph"),
        ],
        AMPERE,
    ),
    Kernel(
        """__shared__ float tile[THREADS];
__shared__ unsigned long long filled;
if (t == 0) INIT(&filled, THREADS);
__syncthreads();
COPY(&tile[t], &in[i]);
ARRIVE_AFTER_COPIES(&filled);
WAIT(&filled, 0);
out[i] = tile[THREADS - 1 - t];""",
        [Bug("out[i] = tile[THREADS - 1 - t];", before="WAIT(&filled, 0);")],
        AMPERE,
    ),
    Kernel(
        STAGES.replace("PRODUCER", "")
        .replace("CONSUMER", "")
        .replace("LOAD", "BULK_LOAD(tile[k % 2], &in[(b + k) * 256], 1024, &full[k % 2])"),
        [*STAGE_BUGS, Bug("WAIT(&full[k % 2], k / 2 % 2);", "WAIT(&full[k % 2], k / 2 % 2 ^ 1);")],
        HOPPER,
        256,
    ),
    Kernel(
        STAGES.replace("PRODUCER", "GIVE_REGISTERS();")
        .replace("CONSUMER", "TAKE_REGISTERS();")
        .replace("LOAD", "TENSOR_LOAD(tile[k % 2], (b + k) * 4, &full[k % 2])"),
        STAGE_BUGS,
        HOPPER_ALONE,
        256,
        "__maxnreg__(64)",
    ),
    Kernel(
        """__shared__ alignas(128) float a[THREADS], c[20];
__shared__ unsigned long long full;
if (t == 0) INIT(&full, 1);
PROXY_FENCE();
__syncthreads();
if (t == 0) {
EXPECT(&full, THREADS * 4 + 80);
BULK_LOAD(a, &in[b * THREADS], THREADS * 4, &full);
BULK_LOAD(c, &in[b * 20], 80, &full);
}
float sum = 0;
WAIT(&full, 0);
sum += c[t % 20];
out[i] = sum + a[t];
__nanosleep(20000);""",
        [Bug("THREADS * 4 + 80", "THREADS * 4"), Bug("sum += c[t % 20];", before="WAIT(&full, 0);")],
        HOPPER,
    ),
    Kernel(
        """__shared__ alignas(128) float tile[256];
for (int k = 0; k < STEPS; ++k) {
tile[t] = in[i] + k;
PROXY_FENCE();
__syncthreads(); // filled
if (t == 0) TENSOR_STORE(tile, (b * STEPS + k) * 4);
if (t == 0) WAIT_FOR_STORES(); // each
__syncthreads(); // emptied
}
if (t == 0) WAIT_FOR_STORES();""",
        [
            Bug("__syncthreads(); // filled"),
            Bug("if (t == 0) WAIT_FOR_STORES(); // each"),
            Bug("__syncthreads(); // emptied"),
            Bug("(b * STEPS + k) * 4", "(b + k) * 4"),
        ],
        HOPPER,
        256,
    ),
    Kernel(
        """__shared__ alignas(128) half a[64 * 16], c[8 * 16];
float sums[4] = {};
for (int k = 0; k < STEPS; ++k) {
for (int e = 127 - t; e < 64 * 16; e += 128) a[e] = in[e + k] / 64;
c[t] = in[i + k] / 64;
PROXY_FENCE();
__syncthreads(); // filled
PRODUCT(sums, a, c);
WAIT_FOR_PRODUCTS(sums, 0); // each
__syncthreads(); // emptied
}
WAIT_FOR_PRODUCTS(sums, 0);
out[i] = sums[0] + sums[1] + sums[2] + sums[3];""",
        [
            Bug("__syncthreads(); // filled"),
            Bug("WAIT_FOR_PRODUCTS(sums, 0); // each"),
            Bug("WAIT_FOR_PRODUCTS(sums, 0); // each", "WAIT_FOR_PRODUCTS(sums, 1);"),
        ],
        HOPPER_ALONE,
        128,
    ),
    Kernel(
        """__shared__ float tile[THREADS / 2];
float sum = 0;
for (int k = 0; k < STEPS; ++k) {
if (t < THREADS / 2) {
tile[t] = in[i + k];
BARRIER_ARRIVE(1, THREADS);
BARRIER_SYNC(2, THREADS);
} else {
BARRIER_SYNC(1, THREADS);
sum += tile[THREADS - 1 - t];
BARRIER_ARRIVE(2, THREADS);
}
}
out[i] = sum;""",
        [
            Bug("BARRIER_ARRIVE(1, THREADS);", before="tile[t] = in[i + k];"),
            Bug("sum += tile[THREADS - 1 - t];", before="BARRIER_SYNC(1, THREADS);"),
            Bug("BARRIER_ARRIVE(2, THREADS);", before="sum += tile[THREADS - 1 - t];"),
        ],
    ),
    Kernel(
        """__shared__ float tile[THREADS];
const float* other = (const float*)__cluster_map_shared_rank(tile, 1 - b % 2);
float sum = 0;
CLUSTER_SYNC();
for (int k = 0; k < STEPS; ++k) {
tile[t] = in[i + k];
CLUSTER_SYNC(); // filled
sum += other[t];
CLUSTER_SYNC(); // emptied
}
CLUSTER_SYNC();
out[i] = sum;""",
        [
            Bug("CLUSTER_SYNC(); // filled", "__syncthreads();"),
            Bug("CLUSTER_SYNC(); // emptied", "__syncthreads();"),
        ],
        HOPPER,
        attributes="CLUSTER_OF_TWO",
    ),
    Kernel(
        """__shared__ float value;
__shared__ volatile int isReady;
if (t == 0) isReady = 0;
__syncthreads();
if (t == 0) {
value = in[b];
__threadfence_block(); // before
isReady = 1;
} else if (t >= 32) {
while (!isReady) {}
__threadfence_block();
out[i] = value;
}""",
        [Bug("__threadfence_block(); // before"), Bug("while (!isReady) {}")],
    ),
    Kernel(
        """__shared__ bool isLast;
if (t == 0) {
work[b] = in[i] + 1;
__threadfence(); // before
isLast = atomicAdd(flags, 1) == gridDim.x - 1;
__threadfence();
}
__syncthreads();
if (isLast && t < gridDim.x)
out[t] = work[t];
if (isLast && t == 0) *flags = 0;""",
        [
            Bug("__threadfence(); // before"),
            Bug("__threadfence(); // before", "__threadfence_block();"),
            Bug("__threadfence(); // before", before="work[b] = in[i] + 1;"),
        ],
    ),
    Kernel(
        """work[i] = in[i] + 1;
__syncthreads();
out[i] = work[b * THREADS + (t + 1) % THREADS];""",
        [
            Bug("b * THREADS + (t + 1) % THREADS", "i + 1"),
            Bug("out[i]", "out[i % (3 * THREADS)]"),
            Bug("out[i]", "out[b * (THREADS - 1) + t]", form="InGraph"),
        ],
    ),
    Kernel("out[i + 1] = in[i] + in[i + 2];", [Bug("", form="InPlace")]),
    Kernel(
        """if (t == 0) out[b] = 0;
__syncthreads();
atomicAdd(&out[b], in[i]);""",
        [Bug("atomicAdd(&out[b]", "atomicAdd(&out[0]")],
    ),
    Kernel(
        """float before = 0;
if (t == 0 && b > 0) AWAIT_FLAG(&flags[b - 1]);
__syncthreads();
if (b > 0) before = out[i - THREADS];
out[i] = before + in[i];
__syncthreads();
if (t == 0) SET_FLAG(release, &flags[b]);""",
        [
            Bug("SET_FLAG(release", "SET_FLAG(relaxed"),
            Bug("if (t == 0 && b > 0) AWAIT_FLAG(&flags[b - 1]);"),
            Bug("if (t == 0) SET_FLAG(release, &flags[b]);", before="out[i] = before + in[i];"),
        ],
    ),
    Kernel(
        """if (t != 0) return;
while (atomicCAS(flags, 0, 1) != 0) {}
__threadfence();
out[0] += in[i];
__threadfence(); // before
atomicExch(flags, 0);""",
        [Bug("__threadfence(); // before"), Bug("atomicExch(flags, 0);", before="out[0] += in[i];")],
    ),
    Kernel(
        """float value = in[i];
for (int k = 0; k < STEPS; ++k) {
work[i] = value;
cooperative_groups::this_grid().sync(); // written
value = work[(i + THREADS) % (gridDim.x * THREADS)] + 1;
cooperative_groups::this_grid().sync(); // read
}
out[i] = value;""",
        [
            Bug("cooperative_groups::this_grid().sync(); // written", "__syncthreads();"),
            Bug("cooperative_groups::this_grid().sync(); // read", "__syncthreads();"),
        ],
        form="Cooperative",
    ),
]

PRELUDE = """#include "planted_races.cuh"
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
#define CLUSTER_OF_TWO __cluster_dims__(2, 1, 1)
#else
#define CLUSTER_OF_TWO
#endif
"""
WRONG_PATIENCE = 20_000_000


def definition(name: str, kernel: Kernel, body: str, patience: int) -> str:
    return (
        f"__global__ void {kernel.attributes} {name}(PARAMETERS) {{\n#if {kernel.condition}\n"
        f"[[maybe_unused]] const long long patience = {patience};\n"
        f"const int t = threadIdx.x, b = blockIdx.x, i = b * blockDim.x + t;\n{body}\n#endif\n}}\n"
    )


def main() -> None:
    chance = random.Random(int(sys.argv[1]))
    cases = [(kernel, bug) for kernel in KERNELS for bug in kernel.bugs] * int(sys.argv[2])
    definitions = []
    calls = []
    for number, (kernel, bug) in enumerate(cases):
        threads = kernel.threads or chance.choice([64, 128, 256])
        blocks = 2 * chance.randint(3, 12)
        steps = chance.randint(4, 9)
        for name, text, patience in (("right", kernel.text, 0), ("wrong", bug.planted_in(kernel.text), WRONG_PATIENCE)):
            body = text.replace("THREADS", str(threads)).replace("STEPS", str(steps))
            definitions.append(definition(f"{name}{number}", kernel, body, patience))
        wrong_form = bug.form or kernel.form
        right_form = kernel.form if bug.form == "InPlace" else wrong_form
        calls.append(
            f"if (only < 0 || only == {number}) run(isRight ? (void*)right{number} : (void*)wrong{number}, "
            f"{blocks}, {threads}, isRight ? Form::{right_form} : Form::{wrong_form});\n"
        )
    start = "int main(int count, char** words) {\nbool isRight = words[1][0] == 'r';\n"
    start += "int only = count > 2 ? atoi(words[2]) : -1;\n"
    Path(sys.argv[3]).write_text(PRELUDE + "".join(definitions) + start + "".join(calls) + "}\n")


main()
