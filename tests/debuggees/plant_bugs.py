"""Writes a CUDA program of small kernels, each in a right form and with one bug planted.

Usage: plant_bugs.py SEED COUNT OUTPUT. The program takes "right" or "wrong", and prints a digest of each result.
"""

import random
import sys
from pathlib import Path

# Each has its text, and its bugs as replacements. All read `in`, write `out`, and have `n` elements in each.
KERNELS = [
    (
        """int i = blockIdx.x * blockDim.x + threadIdx.x;
if (i < n)
out[i] = FACTOR * in[i] + 1;""",
        [("i < n", "i <= n"), ("if (i < n)", ""), ("in[i]", "in[i + 1]"), ("out[i]", "out[i + 1]")],
    ),
    (
        """int i = blockIdx.x * blockDim.x + threadIdx.x;
if (i > 0 && i < n - 1)
out[i] = in[i - 1] + in[i + 1] - FACTOR * in[i];""",
        [("i > 0 && ", ""), ("n - 1", "n"), ("in[i + 1]", "in[i + 2]")],
    ),
    (
        """__shared__ float part[BLOCK];
int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
part[t] = i < n ? FACTOR * in[i] : 0;
__syncthreads(); // first
for (int s = BLOCK / 2; s > 0; s /= 2) {
if (t < s)
part[t] += part[t + s];
__syncthreads(); // second
}
if (t == 0)
out[blockIdx.x] = part[0];""",
        [("__syncthreads(); // first", ""), ("__syncthreads(); // second", ""), ("i < n", "i <= n")],
    ),
    (
        """__shared__ float tile[BLOCK];
float sum = 0;
for (int start = 0; start < n; start += BLOCK) {
int i = start + threadIdx.x;
tile[threadIdx.x] = i < n ? in[i] : 0;
__syncthreads(); // first
sum += FACTOR * tile[BLOCK - 1 - threadIdx.x];
__syncthreads(); // second
}
if (blockIdx.x == 0)
out[threadIdx.x] = sum;""",
        [("__syncthreads(); // first", ""), ("__syncthreads(); // second", ""), ("i < n ? in[i] : 0", "in[i]")],
    ),
    (
        """extern __shared__ float row[];
int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
row[t] = i < n ? in[i] : 0;
__syncthreads();
if (i < n)
out[i] = row[(t + 1) % BLOCK] / FACTOR;""",
        [("__syncthreads();", ""), ("(t + 1) % BLOCK", "t + 1"), ("if (i < n)", "")],
    ),
    (
        """for (int i = threadIdx.x; blockIdx.x == 0 && i < n; i += BLOCK)
out[i] += expf(in[i] / FACTOR);""",
        [("i < n", "i <= n"), ("FILL", "")],
    ),
]

PRELUDE = """#include <cstdio>
#include <vector>
void run(void (*kernel)(const float*, float*, int), int n, int block, bool fills) {
std::vector<float> values(n);
for (int i = 0; i < n; ++i) values[i] = i % 17 * 0.37f;
float *in, *out;
cudaMalloc(&in, n * sizeof(float));
cudaMalloc(&out, n * sizeof(float));
cudaMemcpy(in, values.data(), n * sizeof(float), cudaMemcpyHostToDevice);
if (fills) cudaMemset(out, 0, n * sizeof(float));
kernel<<<(n + block - 1) / block, block, block * sizeof(float)>>>(in, out, n);
std::vector<unsigned> words(n);
cudaMemcpy(words.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost);
unsigned digest = 0;
for (unsigned word : words) digest = digest * 31 + word;
printf("%08x\\n", digest);
}
"""


def main() -> None:
    chance = random.Random(int(sys.argv[1]))
    kernels = []
    calls = []
    for number in range(int(sys.argv[2])):
        text, bugs = KERNELS[number % len(KERNELS)]
        right, wrong = chance.choice(bugs)
        block = chance.choice([64, 128, 256])
        count = block * chance.randint(2, 9) + chance.randint(1, block - 1)
        factor = f"{chance.uniform(1, 4):.3f}f"
        for name, body in (("right", text), ("wrong", text.replace(right, wrong))):
            body = body.replace("BLOCK", str(block)).replace("FACTOR", factor)
            kernels.append(f"__global__ void {name}{number}(const float* in, float* out, int n) {{\n{body}\n}}\n")
        fills = "isRight" if right == "FILL" else "true"
        calls.append(f"run(isRight ? right{number} : wrong{number}, {count}, {block}, {fills});\n")
    start = "int main(int, char** argv) {\nbool isRight = argv[1][0] == 'r';\n"
    Path(sys.argv[3]).write_text(PRELUDE + "".join(kernels) + start + "".join(calls) + "}\n")


main()
