// Stands in for the libraries through which a network card or a drive writes GPU memory. It answers with the length.
#include <cstddef>

extern "C" size_t ibv_reg_mr(void*, void*, size_t length, int) {
    return length;
}

extern "C" size_t cuFileRead(void*, void*, size_t length, long, long) {
    return length;
}
