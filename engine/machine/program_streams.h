#pragma once

#include "engine/api/target.h"

#include <QSocketNotifier>
#include <QStringDecoder>
#include <QTimer>
#include <memory>

namespace warplight {

// A program's standard streams, which keep its output out of the MI stream. Terminal and Pipes are the two kinds.
class ProgramStreams : public QObject {
    Q_OBJECT
public:
    // Throws a Failure if the system has no more of them.
    static std::unique_ptr<ProgramStreams> make(Streams kind);

    // The path of its terminal, or empty.
    virtual QString terminal() const { return {}; }
    // A line for the shell that starts the program.
    virtual QString redirection() const = 0;
    // To be run between fork and exec, in that shell's process or the debugger's.
    virtual std::function<void()> inheritance() const {
        return [] {};
    }

    virtual void write(const QByteArray& bytes);
    // Hands on all that the program has written so far.
    void flush();
    // The end of that.
    QString newestOutput();

signals:
    void printed(const QString& text, qint64 droppedBytes);
    void inputTaken();

protected:
    ProgramStreams();

    // These take descriptors that do not block, and that stay open until stopWatching(). What is read also goes to
    // `copy`, unless that is -1.
    void readFrom(int descriptor, int copy = -1);
    void writeTo(int descriptor);
    void stopWatching();
    void stopWriting() { writable_.reset(); }
    // Nobody reads the copy any more, so the program is to learn that from its next write.
    virtual void onCopyBroken(int /*descriptor*/) {}

private:
    struct Source {
        std::unique_ptr<QSocketNotifier> readable;
        int copy = -1;
    };

    void read(Source& source);
    void writeQueued();

    std::vector<Source> sources_;
    std::unique_ptr<QSocketNotifier> writable_;
    QTimer batch_;
    QByteArray unsent_;
    QByteArray untyped_;
    QString newest_;
    qint64 dropped_ = 0;
    QStringDecoder decoder_{QStringDecoder::Utf8};
};

} // namespace warplight
