#include "engine/machine/program_streams.h"

#include "engine/machine/pipes.h"
#include "engine/machine/terminal.h"

#include <array>
#include <poll.h>
#include <unistd.h>

namespace warplight {
namespace {

// A flood is cut to its newest part, so that it neither fills memory nor slows the target.
constexpr qsizetype maxBatchBytes = 1 << 20;
constexpr int batchMs = 40;

// It waits for a slow reader, as the program would. Returns whether there is a reader.
bool writeAll(int descriptor, QByteArrayView bytes) {
    while (!bytes.isEmpty()) {
        const ssize_t count = write(descriptor, bytes.data(), size_t(bytes.size()));
        if (count < 0 && errno != EAGAIN && errno != EINTR)
            return false;
        pollfd room{descriptor, POLLOUT};
        if (count < 0)
            poll(&room, 1, -1);
        else
            bytes = bytes.sliced(count);
    }
    return true;
}

} // namespace

std::unique_ptr<ProgramStreams> ProgramStreams::make(Streams kind) {
    if (kind == Streams::Terminal)
        return std::make_unique<Terminal>();
    return std::make_unique<Pipes>(kind);
}

ProgramStreams::ProgramStreams() {
    batch_.setSingleShot(true);
    batch_.setInterval(batchMs);
    connect(&batch_, &QTimer::timeout, this, &ProgramStreams::flush);
}

void ProgramStreams::readFrom(int descriptor, int copy) {
    sources_.push_back({std::make_unique<QSocketNotifier>(descriptor, QSocketNotifier::Read), copy});
    connect(sources_.back().readable.get(), &QSocketNotifier::activated, this, [this, index = sources_.size() - 1] {
        read(sources_[index]);
        if (!batch_.isActive())
            batch_.start();
    });
}

void ProgramStreams::writeTo(int descriptor) {
    writable_ = std::make_unique<QSocketNotifier>(descriptor, QSocketNotifier::Write);
    connect(writable_.get(), &QSocketNotifier::activated, this, &ProgramStreams::writeQueued);
}

void ProgramStreams::stopWatching() {
    sources_.clear();
    stopWriting();
}

void ProgramStreams::write(const QByteArray& bytes) {
    if (!writable_)
        return;
    untyped_ += bytes;
    writeQueued();
}

void ProgramStreams::writeQueued() {
    const ssize_t count = ::write(int(writable_->socket()), untyped_.constData(), size_t(untyped_.size()));
    untyped_.remove(0, std::max<ssize_t>(0, count));
    writable_->setEnabled(!untyped_.isEmpty());
    if (untyped_.isEmpty())
        emit inputTaken();
}

void ProgramStreams::read(Source& source) {
    const int descriptor = int(source.readable->socket());
    std::array<char, 1 << 14> chunk{};
    // Bounded, so that a flood cannot keep the engine from its other work.
    for (int round = 0; round < 64 && source.readable->isEnabled(); ++round) {
        const ssize_t count = ::read(descriptor, chunk.data(), chunk.size());
        if (count <= 0)
            break;
        unsent_.append(chunk.data(), count);
        const bool isPassedOn = source.copy < 0 || writeAll(source.copy, {chunk.data(), count});
        if (!isPassedOn) {
            source.readable->setEnabled(false);
            onCopyBroken(descriptor);
        }
    }
    if (const qsizetype excess = unsent_.size() - maxBatchBytes; excess > 0) {
        unsent_.remove(0, excess);
        dropped_ += excess;
    }
}

void ProgramStreams::flush() {
    for (Source& source : sources_)
        read(source);
    if (unsent_.isEmpty())
        return;
    constexpr qsizetype kept = 1 << 16;
    const QString text = decoder_(std::exchange(unsent_, {}));
    newest_ = (newest_ + text).right(kept);
    emit printed(text, std::exchange(dropped_, 0));
}

QString ProgramStreams::newestOutput() {
    flush();
    return newest_;
}

} // namespace warplight
