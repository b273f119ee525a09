#pragma once

namespace limits {
inline constexpr float epsilon = 1e-5f;
}
