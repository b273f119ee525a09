#pragma once

#include "engine/api/result.h"

#include <QJsonObject>

// A message is a header, an empty line, and a JSON object of as many bytes as the header's Content-Length says.
namespace warplight::dap {

QByteArray framed(const QJsonObject& message);

// Takes the bytes in pieces of any size. After a bad message, it goes on at the next header.
class MessageReader {
public:
    static constexpr qsizetype longestHeader = 4096;
    static constexpr qint64 longestBody = 16 << 20;

    QList<Result<QJsonObject>> read(const QByteArray& bytes);

private:
    enum class Part { Header, Body, OversizedBody, Garbage };

    // Each takes what it can of the unread bytes. Returns whether it has come to the end of its part.
    bool readPart();
    bool readHeader();
    bool readBody();
    bool skipBody();
    bool skipGarbage();
    void refuse(const QString& reason, Part next);

    QByteArray unread_;
    Part part_ = Part::Header;
    qint64 bodySize_ = 0;
    QList<Result<QJsonObject>> messages_;
};

} // namespace warplight::dap
