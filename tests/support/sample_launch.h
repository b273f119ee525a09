#pragma once

#include "engine/launch_file/format.h"

namespace warplight::test {

constexpr quint64 sampleAddress = 0x302000400;
constexpr const char* sampleSource = "__global__ void scale(float* values, int count) {\n    values[0] *= count;\n}\n";

// Of scale(values, 3), where the values count up from 0 and fill more than one chunk.
inline LaunchDescription writeSampleLaunch(const QString& path, const QStringList& sources = {"/gone/scale.cu"}) {
    constexpr int count = 1100000;
    QList<float> values(count);
    std::iota(values.begin(), values.end(), 0);
    const struct {
        quint64 values = sampleAddress;
        int count = 3;
    } arguments;
    LaunchFileWriter file(path);
    LaunchDescription launch{.launch = {"_Z5scalePfi", 7},
                             .architecture = 90,
                             .configuration = {{4, 1, 1, 64, 1, 1}},
                             .arguments =
                                 QByteArray(reinterpret_cast<const char*>(&arguments), sizeof(quint64) + sizeof(int)),
                             .parameters = {{0, 8, "values", "float*"}, {8, 4, "count", "int"}},
                             .regions = {{sampleAddress, count * sizeof(float), UINT64_MAX}},
                             .hasResult = true,
                             .start = {"scale", sources.value(0), 1},
                             .frames = {{{"main", sources.value(0), 2}, 0, {}, true}},
                             .image = file.add("no code")};
    for (const QString& source : sources)
        launch.sources << StoredSource{source, file.add(sampleSource)};
    launch.chunks =
        file.addChunks({reinterpret_cast<const char*>(values.constData()), count * qsizetype(sizeof(float))});
    file.commit(launch);
    return launch;
}

} // namespace warplight::test
