#include "engine/diagnosis/exceptions.h"

#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"

#include <QtEndian>

// The layouts are those of the Itanium C++ ABI as libstdc++ has them on x86-64. A thrown object lies behind a header,
// whose last part is the unwinder's and begins with a tag. std::rethrow_exception makes a second header, with another
// tag, that points to the object.
namespace warplight {
namespace {

constexpr quint64 wordSize = 8;
constexpr quint64 primaryTag = 0x474e5543432b2b00; // "GNUCC++"
constexpr quint64 dependentTag = primaryTag + 1;
// From the tag.
constexpr quint64 objectAfterTag = 32;
constexpr quint64 dependentsObjectBeforeTag = 80;
constexpr quint64 earlierHeaderBeforeTag = 48;
constexpr quint64 headerBeforeTag = 80;
// From the object.
constexpr quint64 referencesBeforeObject = 128;
constexpr quint64 typeBeforeObject = 112;

QString memoryRead(quint64 address, quint64 size) {
    return QString("-data-read-memory-bytes %1 %2").arg(address).arg(size);
}

QByteArray bytesIn(const Reply& reply) {
    const mi::Value& pieces = reply["memory"];
    if (pieces.children.empty() || pieces.children.front()["offset"].toAddress() != 0)
        return {};
    return QByteArray::fromHex(pieces.children.front()["contents"].text.toLatin1());
}

quint64 wordIn(QByteArrayView bytes) {
    return quint64(bytes.size()) < wordSize ? 0 : qFromLittleEndian<quint64>(bytes.data());
}

bool hasFrame(const QList<Frame>& frames, const QStringList& functions) {
    return std::ranges::any_of(frames,
                               [&](const Frame& frame) { return functions.contains(bareName(frame.place.function)); });
}

QString withMessage(const QString& sentence, const QString& message) {
    return message.isEmpty() ? sentence : sentence + ' ' + Tr::tr("Its what() is “%1”.").arg(message);
}

} // namespace

Finding Exceptions::describeThrown() {
    const Thrown thrown{registerValue("rdi", 0), registerValue("rsi", 0)};
    const Place place = navigator_.selection().frame.place;
    const QString type = typeNameOf(thrown.typeInfo);
    if (type.isEmpty())
        return {"exception", Tr::tr("An exception is thrown at %1. Its type cannot be read.").arg(place.toString()),
                place};
    const QString sentence = Tr::tr("An exception of type %1 is thrown at %2.").arg(type, place.toString());
    return {"exception", withMessage(sentence, messageOf(thrown)), place};
}

QList<Finding> Exceptions::findUncaught() {
    const QList<Frame>& frames = navigator_.frames();
    if (!hasFrame(frames, {"terminate", "__cxa_call_terminate", "__clang_call_terminate"}))
        return {};
    const bool isThrown = hasFrame(frames, {"__cxa_throw"});
    const bool isRethrown = hasFrame(frames, {"__cxa_rethrow", "rethrow_exception"});
    const std::optional<Thrown> thrown = fatalException();
    if (!thrown && !isThrown && !isRethrown)
        return {};
    const QString type = thrown ? typeNameOf(thrown->typeInfo) : QString();
    const Place place = navigator_.selection().frame.place;
    QStringList sentences;
    sentences << (type.isEmpty() ? Tr::tr("Nothing catches an exception, whose type cannot be read.")
                                 : Tr::tr("Nothing catches an exception of type %1.").arg(type));
    if (thrown) {
        const QString message = messageOf(*thrown);
        sentences.last() = withMessage(sentences.last(), message.isEmpty() ? printedMessage(type) : message);
    }
    if (isThrown)
        sentences << Tr::tr("It was thrown at %1.").arg(place.toString());
    else if (isRethrown)
        sentences << Tr::tr("It was thrown again at %1.").arg(place.toString());
    else
        sentences << Tr::tr("The line that threw it is no longer on the stack.");
    if (!isThrown)
        sentences << Tr::tr("To stop at its first throw, switch on Debug → Break on Thrown Exceptions.");
    return {{"uncaught-exception", sentences.join(' '), place}};
}

// The runtime keeps the exception in thread-local memory that has no symbol. But the functions that are ending the
// program have its header's address in their frames.
QList<quint64> Exceptions::unwindHeadersOnStack() {
    constexpr quint64 mostBytes = 1 << 15;
    constexpr quint64 alignment = 16;
    constexpr quint64 lowestAddress = 1 << 16;
    constexpr quint64 highestAddress = quint64(1) << 47;
    const QList<Frame>& frames = navigator_.frames();
    const quint64 top = registerValue("sp", 0);
    const quint64 bottom = registerValue("sp", usersPlaceIn(frames) ? usersFrame(frames) : int(frames.size()) - 1);
    const QByteArray stack = bytesIn(debuggee_.gdb.tryRun(memoryRead(top, std::min(bottom - top, mostBytes))));
    QList<quint64> pointers;
    QStringList reads;
    for (qsizetype offset = 0; offset < stack.size(); offset += wordSize) {
        const quint64 word = wordIn(QByteArrayView(stack).sliced(offset));
        const bool isOnStack = word >= top - mostBytes && word <= bottom;
        if (word % alignment != 0 || word < lowestAddress || word >= highestAddress || isOnStack ||
            pointers.contains(word))
            continue;
        pointers << word;
        reads << memoryRead(word, wordSize);
    }
    const std::vector<Reply> tags = debuggee_.gdb.tryRunAll(reads);
    QList<quint64> headers;
    for (qsizetype index = 0; index < pointers.size(); ++index)
        if (const quint64 tag = wordIn(bytesIn(tags[size_t(index)])); tag == primaryTag || tag == dependentTag)
            headers << pointers[index];
    return headers;
}

// The stack may also point to exceptions that are being handled, or that have been freed.
std::optional<Exceptions::Thrown> Exceptions::fatalException() {
    // The allocator puts a pointer or a zero where a freed one had its count.
    constexpr quint32 mostReferences = 1 << 10;
    QHash<quint64, quint64> objectByHeader;
    QList<quint64> beingHandled;
    for (const quint64 tag : unwindHeadersOnStack()) {
        const quint64 object =
            wordAt(tag) == primaryTag ? tag + objectAfterTag : wordAt(tag - dependentsObjectBeforeTag);
        const auto references = quint32(wordAt(object - referencesBeforeObject));
        if (references == 0 || references > mostReferences)
            continue;
        objectByHeader[tag] = object;
        if (const quint64 earlier = wordAt(tag - earlierHeaderBeforeTag) + headerBeforeTag; earlier != tag)
            beingHandled << earlier;
    }
    for (const quint64 tag : std::as_const(beingHandled))
        objectByHeader.remove(tag);
    const QSet<quint64> objects(objectByHeader.cbegin(), objectByHeader.cend());
    if (objects.size() != 1)
        return std::nullopt;
    return Thrown{*objects.cbegin(), wordAt(*objects.cbegin() - typeBeforeObject)};
}

// Empty for what is no type_info.
QString Exceptions::typeNameOf(quint64 typeInfo) {
    if (!symbolAt(wordAt(typeInfo)).contains("_type_info"))
        return {};
    // A star marks a type that is local to its file.
    const QString symbol = "_ZTS" + textAt(wordAt(typeInfo + wordSize)).remove('*');
    return demangledWhole(symbol).section("typeinfo name for ", 1);
}

// After its name, a type_info has either one base, or a count and then each base with its offset.
std::optional<quint64> Exceptions::standardExceptionIn(const Thrown& thrown, int depth) {
    constexpr int deepest = 16;
    constexpr quint64 mostBases = 16;
    constexpr quint64 isVirtualFlag = 1;
    constexpr int flagBits = 8;
    if (typeNameOf(thrown.typeInfo) == "std::exception")
        return thrown.object;
    const QString kind = symbolAt(wordAt(thrown.typeInfo));
    const quint64 afterName = wordAt(thrown.typeInfo + 2 * wordSize);
    if (depth < deepest && kind.contains("__si_class_type_info"))
        return standardExceptionIn({thrown.object, afterName}, depth + 1);
    if (depth == deepest || !kind.contains("__vmi_class_type_info"))
        return std::nullopt;
    for (quint64 index = 0; index < std::min(afterName >> 32, mostBases); ++index) {
        const quint64 entry = thrown.typeInfo + (3 + 2 * index) * wordSize;
        const quint64 offsetAndFlags = wordAt(entry + wordSize);
        auto offset = quint64(qint64(offsetAndFlags) >> flagBits);
        if (offsetAndFlags & isVirtualFlag)
            offset = wordAt(wordAt(thrown.object) + offset);
        if (const std::optional<quint64> found =
                standardExceptionIn({thrown.object + offset, wordAt(entry)}, depth + 1))
            return found;
    }
    return std::nullopt;
}

// Only where what() is the standard library's own, which returns the first member.
QString Exceptions::messageOf(const Thrown& thrown) {
    constexpr quint64 slotOfWhat = 2;
    const std::optional<quint64> base = standardExceptionIn(thrown);
    if (!base)
        return {};
    const QString what = symbolAt(wordAt(wordAt(*base) + slotOfWhat * wordSize));
    const bool isStandard = what.startsWith("std::runtime_error::what") || what.startsWith("std::logic_error::what");
    return isStandard ? textAt(wordAt(*base + wordSize)) : QString();
}

// The runtime prints it just before it aborts.
QString Exceptions::printedMessage(const QString& type) const {
    const QString output = debuggee_.newestOutput().remove('\r');
    const QString lead = "terminate called after throwing an instance of '" + type + "'\n  what():  ";
    return output.contains(lead) ? output.section(lead, -1).section('\n', 0, 0) : QString();
}

QString Exceptions::symbolAt(quint64 address) {
    return prose::symbolAt(debuggee_.gdb, hexAddress(address)).function;
}

quint64 Exceptions::registerValue(const QString& name, int frame) {
    debuggee_.gdb.post(QString("-stack-select-frame %1").arg(frame));
    const Reply reply = debuggee_.gdb.tryRun(evaluation("(unsigned long)$" + name));
    navigator_.restoreFrame();
    return reply["value"].toAddress();
}

// 0 where nothing can be read.
quint64 Exceptions::wordAt(quint64 address) {
    return wordIn(bytesIn(debuggee_.gdb.tryRun(memoryRead(address, wordSize))));
}

QString Exceptions::textAt(quint64 address) {
    constexpr qsizetype longest = 1000;
    const QByteArray bytes = bytesIn(debuggee_.gdb.tryRun(memoryRead(address, longest)));
    const QString text = QString::fromUtf8(bytes.constData());
    return bytes.isEmpty() || bytes.contains('\0') ? text : text + u'…';
}

} // namespace warplight
