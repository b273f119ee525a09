#pragma once

#include "widgets/buffer/buffer_loader.h"

#include <QTemporaryDir>

namespace warplight {

// Reads a second buffer of the program into a NumPy file, so that the first can be compared with that.
class OtherBuffer : public QObject {
    Q_OBJECT
public:
    explicit OtherBuffer(Session& session);

    // `shape` serves if the expression is a plain pointer.
    void fetch(const QString& expression, const QString& shape);
    void cancel();

signals:
    void fetched(const QString& path);
    void progressed(int percent);
    void failed(const QString& reason);

private:
    void save(const BufferPage& page, int pageCount);

    BufferLoader loader_;
    QString expression_;
    std::shared_ptr<QTemporaryDir> folder_; // Of the last fetch. Whoever writes into it shares it.
};

} // namespace warplight
