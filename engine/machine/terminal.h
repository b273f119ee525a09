#pragma once

#include <QSocketNotifier>
#include <QStringDecoder>
#include <QTimer>
#include <memory>

namespace warplight {

// The target's own pseudo-terminal, which keeps its output out of the MI stream.
class Terminal : public QObject {
    Q_OBJECT
public:
    Terminal();
    ~Terminal() override;

    const QString& path() const { return path_; }
    void write(const QByteArray& bytes);
    // Hands on all that the target has written so far.
    void flush();

signals:
    void printed(const QString& text, qint64 droppedBytes);

private:
    void read();
    void writeQueued();

    int master_ = -1;
    int slave_ = -1; // Held open, or the master would report a hang-up until the target starts.
    QString path_;
    std::unique_ptr<QSocketNotifier> readable_;
    std::unique_ptr<QSocketNotifier> writable_;
    QTimer batch_;
    QByteArray unsent_;
    QByteArray untyped_;
    qint64 dropped_ = 0;
    QStringDecoder decoder_{QStringDecoder::Utf8};
};

} // namespace warplight
