#include "adapter/framing.h"

#include "engine/api/text.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace warplight::dap {
namespace {

constexpr QByteArrayView lengthField = "Content-Length:";
constexpr QByteArrayView headerEnd = "\r\n\r\n";

Result<QJsonObject> objectIn(const QByteArray& body) {
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(body, &error);
    if (error.error != QJsonParseError::NoError)
        return Error{Tr::tr("A message is not JSON: %1.").arg(error.errorString())};
    if (!document.isObject())
        return Error{Tr::tr("A message is not a JSON object.")};
    return document.object();
}

} // namespace

QByteArray framed(const QJsonObject& message) {
    const QByteArray body = QJsonDocument(message).toJson(QJsonDocument::Compact);
    return lengthField.toByteArray() + ' ' + QByteArray::number(body.size()) + headerEnd.toByteArray() + body;
}

QList<Result<QJsonObject>> MessageReader::read(const QByteArray& bytes) {
    unread_ += bytes;
    bool mayHaveMore = true;
    while (mayHaveMore)
        mayHaveMore = readPart();
    return std::exchange(messages_, {});
}

bool MessageReader::readPart() {
    switch (part_) {
    case Part::Header:
        return readHeader();
    case Part::Body:
        return readBody();
    case Part::OversizedBody:
        return skipBody();
    default:
        return skipGarbage();
    }
}

void MessageReader::refuse(const QString& reason, Part next) {
    messages_ << Error{reason};
    part_ = next;
}

bool MessageReader::readHeader() {
    // The rest of a message that was longer than it said may stand before the field.
    static const QRegularExpression field(R"(content-length:[ \t]*(\d{1,18})[ \t]*(\r\n|\z))",
                                          QRegularExpression::CaseInsensitiveOption);
    const QByteArray start = unread_.left(longestHeader);
    const qsizetype end = start.indexOf(headerEnd);
    if (end < 0 && start.size() < longestHeader)
        return false;
    const QRegularExpressionMatch length = field.match(QString::fromLatin1(start.left(std::max<qsizetype>(end, 0))));
    unread_.remove(0, end < 0 ? 1 : end + headerEnd.size());
    bodySize_ = length.captured(1).toLongLong();
    part_ = Part::Body;
    if (!length.hasMatch())
        refuse(Tr::tr("A message has no valid Content-Length."), Part::Garbage);
    else if (bodySize_ > longestBody)
        refuse(Tr::tr("A message has %L1 bytes, and the limit is %L2.").arg(bodySize_).arg(longestBody),
               Part::OversizedBody);
    return true;
}

bool MessageReader::readBody() {
    if (unread_.size() < bodySize_)
        return false;
    messages_ << objectIn(unread_.first(bodySize_));
    unread_.remove(0, bodySize_);
    part_ = Part::Header;
    return true;
}

bool MessageReader::skipBody() {
    const qint64 skipped = std::min<qint64>(bodySize_, unread_.size());
    unread_.remove(0, skipped);
    bodySize_ -= skipped;
    if (bodySize_ == 0)
        part_ = Part::Header;
    return bodySize_ == 0;
}

bool MessageReader::skipGarbage() {
    const qsizetype next = unread_.indexOf(lengthField);
    if (next < 0) {
        unread_ = unread_.right(lengthField.size());
        return false;
    }
    unread_.remove(0, next);
    part_ = Part::Header;
    return true;
}

} // namespace warplight::dap
