// The body of the probe kernel. The differential test also compiles it for the host, as its independent judge.
int i = blockIdx.x * blockDim.x + threadIdx.x;
int s = 17 - 3 * i;
unsigned u = 0xfffffff0u + i;
long long wide = (i - 20) * 3000000000LL;
unsigned long long huge = 0xfffffffffffffff0ull + i;
short narrow = 30000 + 100 * i;
unsigned char byte = 250 + i;
signed char odd = i % 2;
float f = i == 9 ? NAN : 0.25f * i - 4;
double d = 0.5 * i - 20;
int pair[2] = {i, -i};
for (int k = 0; k < 2; ++k) {
    AT_PROBE; // PROBE
    s = s * 2 + k;
    f += 8;
    wide -= u;
    pair[k] += 5;
}
