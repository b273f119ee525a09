#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/tabulate.h>

struct Wave {
    __device__ float operator()(int i) const {
        return sinf(0.01f * i); // WAVE
    }
};

int main() {
    thrust::device_vector<float> values(100000);
    thrust::tabulate(values.begin(), values.end(), Wave());
    printf("%a %a\n", float(values[77777]), float(values.back()));
}
