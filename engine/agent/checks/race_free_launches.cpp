#include "engine/agent/checks/race_free_launches.h"

#include <bit>

namespace warplight::agent {

std::string patternKeyOf(const AccessPattern& pattern, const Launch& launch) {
    const std::vector<Parameter>* parameters = pattern.isFixed ? launch.kernel->declaredParameters() : nullptr;
    if (!parameters)
        return {};
    static_assert(std::has_unique_object_representations_v<LaunchShape>);
    std::string key(reinterpret_cast<const char*>(&launch.shape), sizeof launch.shape);
    for (size_t index = 0; index < parameters->size(); ++index) {
        const std::string_view bytes = launch.arguments.bytesOf(index, (*parameters)[index]);
        if (bytes.size() != (*parameters)[index].size)
            return {};
        if (pattern.arguments & AccessPattern::bitOf(index))
            key += bytes;
    }
    return std::bit_width(pattern.arguments) <= parameters->size() ? key : std::string();
}

void RaceFreeLaunches::add(const std::string& key) {
    constexpr size_t mostBytes = 1 << 20;
    const std::lock_guard locked(lock_);
    if (bytes_ + key.size() > mostBytes) {
        keys_.clear();
        bytes_ = 0;
    }
    if (!key.empty() && !keys_.contains(key)) {
        keys_.insert(key);
        bytes_ += key.size();
    }
}

bool RaceFreeLaunches::contains(const std::string& key) const {
    const std::lock_guard locked(lock_);
    return keys_.contains(key);
}

} // namespace warplight::agent
