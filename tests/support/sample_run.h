#pragma once

#include "engine/protocol/checksum.h"
#include "engine/runs/run_file.h"

#include <bit>

namespace warplight::test {

// Makes up a run, with the fingerprints that the GPU would take of pairs of floats.
class SampleRun {
public:
    struct Use {
        quint64 serial;
        QList<float> values;
        bool isTyped = true;
        quint32 flags = 0;
        bool endsInAddress = false; // Its last value stands for a word that looks like one.
    };

    SampleRun& launch(const QByteArray& kernel, const QList<Use>& uses) {
        const quint32 name = names_.key(kernel, quint32(names_.size() + 1));
        names_[name] = kernel;
        ++ordinals_[name];
        const agent::OperationKind kind = kernel.isEmpty() ? agent::OperationKind::Copy : agent::OperationKind::Kernel;
        operations_.push_back(
            {kind, kernel.isEmpty() ? 0 : name, operations_.size() + 1, ordinals_[name], quint32(uses.size())});
        for (quint32 place = 0; place < uses.size(); ++place) {
            const Use& use = uses[place];
            const agent::ElementType type{agent::NumberKind::Float, use.isTyped ? 4U : 0U};
            buffers_.push_back({fingerprintOf(use.values), use.serial, use.values.size() * sizeof(float), type,
                                uint16_t(place), 0, use.flags});
            if (use.endsInAddress)
                buffers_.back().print.checksumWithoutAddresses =
                    fingerprintOf(use.values.first(use.values.size() - 1)).checksum;
        }
        return *this;
    }

    // So many times over.
    void write(const QString& path, int blocks = 1) const {
        RunFileWriter file(path);
        for (int block = 0; block < blocks; ++block)
            file.add(operations_, buffers_, names_);
        file.finish();
    }

private:
    static agent::Fingerprint fingerprintOf(const QList<float>& values) {
        agent::Fingerprint print{};
        for (quint64 index = 0; index < quint64(values.size()); ++index) {
            const double value = values[qsizetype(index)];
            const quint64 bits = std::bit_cast<quint32>(float(value));
            print.checksum += agent::checksumTerm(bits, index);
            print.checksumWithoutAddresses = print.checksum;
            print.sum += bits;
            print.weightedSum += (index + 1) * bits;
            print.squares += value * value;
            print.projection += index % 3 == 0 ? -value : value;
        }
        return print;
    }

    std::vector<agent::OperationPrint> operations_;
    std::vector<agent::BufferPrint> buffers_;
    KernelNames names_;
    QHash<quint32, quint64> ordinals_;
};

} // namespace warplight::test
