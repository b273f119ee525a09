#include "engine/machine/terminal.h"

#include "engine/api/result.h"

#include <array>
#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

namespace warplight {
namespace {

// A flood is cut to its newest part, so that it neither fills memory nor slows the target.
constexpr qsizetype maxBatchBytes = 1 << 20;
constexpr int batchMs = 40;

} // namespace

Terminal::Terminal() : master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)) {
    std::array<char, 64> name{};
    if (master_ < 0 || unlockpt(master_) != 0 || ptsname_r(master_, name.data(), name.size()) != 0)
        throw Failure(tr("Cannot open a terminal for the program: %1.").arg(qt_error_string()));
    path_ = name.data();
    slave_ = open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC);
    termios modes{};
    tcgetattr(slave_, &modes);
    modes.c_oflag &= ~tcflag_t(OPOST);
    tcsetattr(slave_, TCSANOW, &modes);

    readable_ = std::make_unique<QSocketNotifier>(master_, QSocketNotifier::Read);
    writable_ = std::make_unique<QSocketNotifier>(master_, QSocketNotifier::Write);
    writable_->setEnabled(false);
    batch_.setSingleShot(true);
    batch_.setInterval(batchMs);
    connect(&batch_, &QTimer::timeout, this, &Terminal::flush);
    connect(writable_.get(), &QSocketNotifier::activated, this, &Terminal::writeQueued);
    connect(readable_.get(), &QSocketNotifier::activated, this, [this] {
        read();
        if (!batch_.isActive())
            batch_.start();
    });
}

Terminal::~Terminal() {
    readable_.reset();
    writable_.reset();
    close(slave_);
    close(master_);
}

void Terminal::write(const QByteArray& bytes) {
    untyped_ += bytes;
    writeQueued();
}

void Terminal::writeQueued() {
    untyped_.remove(0, std::max<ssize_t>(0, ::write(master_, untyped_.constData(), size_t(untyped_.size()))));
    writable_->setEnabled(!untyped_.isEmpty());
}

void Terminal::read() {
    std::array<char, 1 << 14> chunk{};
    // Bounded, so that a flood cannot keep the engine from its other work.
    for (int round = 0; round < 64; ++round) {
        const ssize_t count = ::read(master_, chunk.data(), chunk.size());
        if (count <= 0)
            break;
        unsent_.append(chunk.data(), count);
    }
    if (const qsizetype excess = unsent_.size() - maxBatchBytes; excess > 0) {
        unsent_.remove(0, excess);
        dropped_ += excess;
    }
}

void Terminal::flush() {
    read();
    if (!unsent_.isEmpty())
        emit printed(decoder_(std::exchange(unsent_, {})), std::exchange(dropped_, 0));
}

} // namespace warplight
