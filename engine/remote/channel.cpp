#include "engine/remote/channel.h"

#include "engine/remote/wire.h"

#include <QtEndian>

namespace warplight {
namespace {

constexpr QByteArrayView greetingMark = "WARPLIGHT-PROTOCOL ";
constexpr qsizetype frameHeaderSize = 5;
constexpr int heartbeatMs = 1000;
// Bulk data in flight is all that an urgent message can be stuck behind.
constexpr qsizetype fragmentSize = 1 << 16;
constexpr int fragmentsInFlight = 16;

QByteArray encoded(const protocol::Message& message) {
    QByteArray bytes;
    wire::write(bytes, message);
    return bytes;
}

} // namespace

Channel::Channel(bool isMonitor, std::function<void(const QByteArray&)> write)
    : isMonitor_(isMonitor), write_(std::move(write)) {
    // Beats are counted, and not seconds, so that a side that was itself held up does not blame the other.
    connect(&heartbeat_, &QTimer::timeout, this, [this] {
        ++silentBeats_;
        if (silentBeats_ == beatsUntilQuiet)
            emit quietChanged(true);
        if (silentBeats_ * heartbeatMs > silenceLimitMs)
            return fail(tr("Nothing has come from the other side for %1 seconds.").arg(silenceLimitMs / 1000));
        if (isGreeted_)
            writeFrame(Kind::Heartbeat);
    });
    if (isMonitor)
        greet();
}

void Channel::greet() {
    write_('\n' + greetingMark.toByteArray() + protocol::buildId + '\n');
    heartbeat_.start(heartbeatMs);
}

void Channel::fail(const QString& reason, bool isOtherBuild) {
    heartbeat_.stop();
    if (!std::exchange(isBroken_, true))
        emit broke(reason, isOtherBuild);
}

void Channel::feed(const QByteArray& bytes) {
    if (isBroken_)
        return;
    const bool wasQuiet = isQuiet();
    silentBeats_ = 0;
    if (wasQuiet)
        emit quietChanged(false);
    input_ += bytes;
    if (!isGreeted_)
        readGreeting();
    if (isGreeted_)
        readFrames();
}

void Channel::readGreeting() {
    const qsizetype start = input_.indexOf(greetingMark);
    const qsizetype end = start < 0 ? -1 : input_.indexOf('\n', start);
    if (end < 0)
        return input_.size() > maxBannerSize
                   ? fail(tr("More than %1 KiB came before the monitor's greeting.").arg(maxBannerSize >> 10))
                   : void();
    const QByteArray theirs = input_.mid(start + greetingMark.size(), end - start - greetingMark.size());
    if (theirs.endsWith('\r'))
        return fail(tr("The command gives the monitor a terminal, which garbles its data. Leave out -t or --pty."));
    if (theirs != protocol::buildId)
        return fail(tr("The other side is of build %1, and this side of build %2.")
                        .arg(QString::fromUtf8(theirs.left(40)), protocol::buildId),
                    true);
    input_.remove(0, end + 1);
    isGreeted_ = true;
    if (!isMonitor_)
        greet();
    emit opened();
}

void Channel::readFrames() {
    while (input_.size() >= frameHeaderSize && !isBroken_) {
        const qsizetype size = qFromLittleEndian<quint32>(input_.constData());
        if (size + (Kind(input_[4]) == Kind::Whole ? 0 : assembled_.size()) > maxMessageSize)
            return fail(tr("The other side sent a message of more than %1 MiB.").arg(maxMessageSize >> 20));
        if (input_.size() < frameHeaderSize + size)
            return;
        const auto kind = Kind(input_[4]);
        const QByteArray payload = input_.mid(frameHeaderSize, size);
        input_.remove(0, frameHeaderSize + size);
        take(kind, payload);
    }
}

void Channel::take(Kind kind, const QByteArray& payload) {
    switch (kind) {
    case Kind::Whole:
        if (payload.size() >= largeSize)
            writeFrame(Kind::LargeReceipt, QByteArray::number(payload.size()));
        return deliver(payload);
    case Kind::LargeReceipt:
        unconfirmed_ = std::max<qint64>(0, unconfirmed_ - payload.toUInt());
        return isCongested() ? void() : emit caughtUp();
    case Kind::Fragment:
    case Kind::LastFragment:
        assembled_ += payload;
        writeFrame(Kind::Receipt);
        return kind == Kind::LastFragment ? deliver(std::exchange(assembled_, {})) : void();
    case Kind::Receipt:
        unreceipted_ = std::max(0, unreceipted_ - 1);
        pump();
        return wantsBulk() ? emit bulkWanted() : void();
    case Kind::Heartbeat:
        return;
    }
    fail(tr("The other side sent a malformed message."));
}

void Channel::deliver(const QByteArray& bytes) {
    const Result<protocol::Message> message = attempt([&] { return wire::Reader(bytes).whole<protocol::Message>(); });
    if (message)
        emit received(*message);
    else
        fail(message.error());
}

void Channel::writeFrame(Kind kind, QByteArrayView payload) {
    QByteArray frame(frameHeaderSize, char(kind));
    qToLittleEndian(quint32(payload.size()), frame.data());
    if (!isBroken_)
        write_(frame.append(payload));
}

void Channel::send(const protocol::Message& message) {
    const QByteArray bytes = encoded(message);
    unconfirmed_ += bytes.size() >= largeSize ? bytes.size() : 0;
    writeFrame(Kind::Whole, bytes);
}

void Channel::sendBulk(const protocol::Message& message) {
    bulk_.push_back(encoded(message));
    pump();
}

void Channel::pump() {
    for (; !bulk_.empty() && unreceipted_ < fragmentsInFlight; ++unreceipted_) {
        QByteArray& rest = bulk_.front();
        const bool isLast = rest.size() <= fragmentSize;
        writeFrame(isLast ? Kind::LastFragment : Kind::Fragment, QByteArrayView(rest).left(fragmentSize));
        isLast ? bulk_.pop_front() : void(rest.remove(0, fragmentSize));
    }
}

} // namespace warplight
