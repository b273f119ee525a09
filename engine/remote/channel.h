#pragma once

#include "engine/remote/protocol.h"

#include <QTimer>
#include <deque>

namespace warplight {

// Messages over a stream of bytes. After a line of greeting from each side come frames: a length, a kind and a payload.
class Channel : public QObject {
    Q_OBJECT
public:
    static constexpr qsizetype maxMessageSize = qsizetype(32) << 20;
    static constexpr qsizetype maxBannerSize = 1 << 16;
    static constexpr int silenceLimitMs = 8000;
    static constexpr qsizetype pieceSize = 1 << 18; // A good size for a bulk message.

    // The monitor greets first, since a login may still be reading what is sent to it.
    explicit Channel(bool isMonitor, std::function<void(const QByteArray&)> write);

    void feed(const QByteArray& bytes);
    void send(const protocol::Message& message);
    // Keeps its order among bulk messages, and lets all others pass.
    void sendBulk(const protocol::Message& message);
    bool wantsBulk() const { return bulk_.empty() && !isBroken_; }
    // The other side is far behind with reading what was not sent as bulk.
    bool isCongested() const { return unconfirmed_ > maxUnconfirmed; }
    bool isOpen() const { return isGreeted_; }
    bool isQuiet() const { return silentBeats_ >= beatsUntilQuiet; }
    // What came before the greeting.
    QString banner() const { return isGreeted_ ? QString() : QString::fromUtf8(input_.right(300)).simplified(); }

signals:
    void opened();
    void received(const warplight::protocol::Message& message);
    void bulkWanted();
    void caughtUp();
    // The other side has missed a heartbeat, or is heard again.
    void quietChanged(bool isQuiet);
    void broke(const QString& reason, bool isOtherBuild);

private:
    enum class Kind : char { Whole, Fragment, LastFragment, Receipt, Heartbeat, LargeReceipt };
    static constexpr qsizetype largeSize = 1 << 12; // A whole message of this size is confirmed.
    static constexpr qint64 maxUnconfirmed = 1 << 20;
    static constexpr int beatsUntilQuiet = 3;

    void greet();
    void readGreeting();
    void readFrames();
    void take(Kind kind, const QByteArray& payload);
    void deliver(const QByteArray& bytes);
    void writeFrame(Kind kind, QByteArrayView payload = {});
    void pump();
    void fail(const QString& reason, bool isOtherBuild = false);

    bool isMonitor_;
    std::function<void(const QByteArray&)> write_;
    QByteArray input_;
    QByteArray assembled_;
    std::deque<QByteArray> bulk_;
    int unreceipted_ = 0;
    qint64 unconfirmed_ = 0;
    bool isGreeted_ = false;
    bool isBroken_ = false;
    QTimer heartbeat_;
    int silentBeats_ = 0;
};

} // namespace warplight
