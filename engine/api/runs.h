#pragma once

#include "engine/api/gpu_cell.h"
#include "engine/api/rebuild.h"
#include "engine/api/stop.h"

#include <QMap>

// The question of where two runs first differ. engine/runs/run_file.h tells what is kept of each.
namespace warplight {

constexpr const char* runFileSuffix = "warprun";

// A run keeps its fingerprints in `file`. With an operation, it puts what that has left in one buffer there instead.
struct FingerprintGoal {
    QString file;
    bool isShaken = false;
    qint64 operation = 0;
    quint64 buffer = 0;
    QString comparedFile; // If that is no saved run, this one does not begin.
};

// Relative distances up to these count as rounding.
struct Tolerances {
    double half = 1e-3;
    double bfloat16 = 1e-2;
    double single = 1e-5;
    double twice = 1e-12; // For double.

    // 0 for an integer.
    double of(Element element) const;
    // From "float=1e-4,half=0.01". Throws a Failure that names what is wrong.
    void take(const QString& list);
};

// One operation of one of the two runs, and the buffer in which it differs.
struct DifferingSide {
    qint64 operation = 0; // From 1.
    QString kernel;
    LaunchChoice launch;
    qint64 launchNumber = 0;
    quint64 buffer = 0; // Its serial.
};

struct DifferingElement {
    qint64 index = 0;
    quint64 first = 0;
    quint64 second = 0;
};

struct RunDifference {
    enum class Kind { Kernel, Upload, Copy, Download, Fill, Graph };

    Kind kind = Kind::Kernel;
    DifferingSide first;
    DifferingSide second;
    qint64 bufferSize = 0;
    std::optional<Element> element;
    bool isRounding = false;
    bool areInputsEqual = true; // As far as fingerprints can tell.
    // Where just one word of 4 bytes differs: its position, and what has been added to it.
    std::optional<qint64> word;
    qint64 wordChange = 0;
    QString roundingBefore; // Where rounding has set in, if that was earlier.

    // These need further runs.
    BufferDifference buffer; // It counts none as different if they are not known.
    QList<DifferingElement> elements;
    Place calledAt;
    Place writtenAt;
    std::optional<GpuThread> writer;

    // The operation, and who has written the first element.
    QString brief() const;
};

struct RunComparison {
    std::optional<RunDifference> difference;
    qint64 compared = 0;  // Operations.
    qint64 unaligned = 0; // In both runs together.
    QStringList remarks;  // On what could not be compared.
    QList<double> errors; // The greatest relative distance in each of up to 1,000 stretches of the run.

    QString summary() const;
};

struct CompareRunsRequest {
    using Answer = RunComparison;
    static constexpr bool aboutMachine = true;
    QString first;
    QString second;
    Tolerances tolerances;
};

// Adds the elements. Without a first file, they can be told only where one word differs.
struct CompareResultsRequest {
    using Answer = RunDifference;
    static constexpr bool aboutMachine = true;
    static constexpr qsizetype mostListed = 1000;
    RunDifference difference;
    QString first;
    QString second;
    Tolerances tolerances;
};

} // namespace warplight
