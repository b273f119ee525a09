#include "engine/api/npy_file.h"

#include "engine/api/text.h"

#include <QFile>
#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>
#include <QtEndian>
#include <numeric>

// The file begins with a magic word, a version of two bytes, and the length of its header: two bytes in version 1, and
// four later. The header is a Python dictionary with 'descr', 'fortran_order' and 'shape'. The elements follow.
namespace warplight {
namespace {

Failure damagedNpy(const QString& path) {
    return Failure(Tr::tr("The header of %1 is damaged.").arg(path));
}

void openForReading(QFile& file) {
    // Opening a pipe would wait for its writer.
    if (file.exists() && !QFileInfo(file).isFile())
        throw Failure(Tr::tr("%1 is not a regular file.").arg(file.fileName()));
    if (!file.open(QIODevice::ReadOnly))
        throw Failure(Tr::tr("Cannot read %1: %2.").arg(file.fileName(), file.errorString()));
}

QString readNpyHeader(QFile& file) {
    constexpr quint32 longest = 1 << 16;
    const QByteArray magic = "\x93NUMPY";
    const QByteArray start = file.read(magic.size());
    if (start.startsWith("PK"))
        throw Failure(Tr::tr("%1 is an archive, as from numpy.savez or torch.save. Save one array with numpy.save.")
                          .arg(file.fileName()));
    if (start != magic)
        throw Failure(Tr::tr("%1 is not a NumPy file. Save the array with numpy.save.").arg(file.fileName()));
    const bool isFirstVersion = file.read(2).startsWith('\1');
    const QByteArray lengthBytes = file.read(isFirstVersion ? 2 : 4).leftJustified(4, '\0');
    const auto length = qFromLittleEndian<quint32>(lengthBytes.constData());
    const QByteArray header = length <= longest ? file.read(length) : QByteArray();
    if (header.size() != length)
        throw damagedNpy(file.fileName());
    return QString::fromUtf8(header).replace('"', '\'');
}

QList<qint64> shapeIn(const QString& header, const QString& path) {
    constexpr qint64 mostElements = qint64(1) << 50;
    constexpr qsizetype mostDimensions = 64;
    static const QRegularExpression field(R"('shape'\s*:\s*\(([^)]*)\))");
    const QRegularExpressionMatch match = field.match(header);
    // Python 2 wrote "3L".
    const QStringList extents = match.captured(1).remove(' ').remove('L').split(',', Qt::SkipEmptyParts);
    if (!match.hasMatch() || extents.size() > mostDimensions)
        throw damagedNpy(path);
    QList<qint64> shape;
    qint64 count = 1;
    for (const QString& text : extents) {
        const qint64 extent = text.toLongLong();
        if (text == "0")
            throw Failure(Tr::tr("The array in %1 has no elements.").arg(path));
        if (extent < 1 || extent > mostElements / count)
            throw damagedNpy(path);
        count *= extent;
        shape << extent;
    }
    return shape;
}

NpyFile readNpy(const QString& path) {
    using enum Element;
    static const QHash<QString, Element> elements{
        {"b1", U8},  {"i1", I8},  {"u1", U8},   {"i2", I16},   {"u2", U16},    {"i4", I32},   {"u4", U32},
        {"i8", I64}, {"u8", U64}, {"f2", Half}, {"f4", Float}, {"f8", Double}, {"c8", Float}, {"c16", Double}};
    static const QRegularExpression typeField(R"('descr'\s*:\s*(?:'([<>|=]?)([^']*)'|\[))");
    static const QRegularExpression orderField(R"('fortran_order'\s*:\s*(True|False))");
    QFile file(path);
    openForReading(file);
    const QString header = readNpyHeader(file);
    const QRegularExpressionMatch type = typeField.match(header);
    const QRegularExpressionMatch order = orderField.match(header);
    if (!type.hasMatch() || !order.hasMatch())
        throw damagedNpy(path);
    if (!elements.contains(type.captured(2)))
        throw Failure(Tr::tr("The elements of %1 are not plain numbers. Convert them with astype(float).").arg(path));
    NpyFile npy{path, elements[type.captured(2)], shapeIn(header, path)};
    npy.isInFortranOrder = order.captured(1) == "True";
    npy.isBigEndian = type.captured(1) == ">";
    npy.dataOffset = file.pos();
    const bool isComplex = type.captured(2).startsWith('c');
    qint64 stride = isComplex ? 2 : 1;
    npy.strides.resize(npy.shape.size());
    for (qsizetype step = 0; step < npy.shape.size(); ++step) {
        const qsizetype dimension = npy.isInFortranOrder ? step : npy.shape.size() - 1 - step;
        npy.strides[dimension] = stride;
        stride *= npy.shape[dimension];
    }
    if (isComplex) {
        npy.shape << 2;
        npy.strides << 1;
    }
    const qint64 size = npy.count() * sizeOf(npy.element);
    if (file.size() - npy.dataOffset < size)
        throw Failure(Tr::tr("%1 is cut short. It should hold %2 elements.").arg(path, npy.shapeText()));
    if (npy.isInFortranOrder && size > NpyFile::largestInFortranOrder)
        throw Failure(
            Tr::tr("%1 is in Fortran's order and over 1 GiB. Save it with numpy.ascontiguousarray.").arg(path));
    return npy;
}

QByteArray storedElements(const NpyFile& npy, qint64 first, qint64 length) {
    const int size = sizeOf(npy.element);
    QFile file(npy.path);
    openForReading(file);
    file.seek(npy.dataOffset + first * size);
    QByteArray bytes = file.read(length * size);
    if (bytes.size() != length * size)
        throw Failure(Tr::tr("%1 is cut short. It should hold %2 elements.").arg(npy.path, npy.shapeText()));
    for (qsizetype offset = 0; npy.isBigEndian && offset < bytes.size(); offset += size)
        std::reverse(bytes.begin() + offset, bytes.begin() + offset + size);
    return bytes;
}

QByteArray reorderedElements(const NpyFile& npy, qint64 first, qint64 length) {
    const int size = sizeOf(npy.element);
    const QByteArray all = storedElements(npy, 0, npy.count());
    QByteArray bytes;
    bytes.reserve(length * size);
    for (qint64 index = first; index < first + length; ++index) {
        qint64 rest = index;
        qint64 stored = 0;
        for (qsizetype dimension = npy.shape.size() - 1; dimension >= 0; --dimension) {
            stored += rest % npy.shape[dimension] * npy.strides[dimension];
            rest /= npy.shape[dimension];
        }
        bytes.append(all.constData() + stored * size, size);
    }
    return bytes;
}

} // namespace

Result<NpyFile> NpyFile::open(const QString& path) {
    return attempt([&] { return readNpy(path); });
}

qint64 NpyFile::count() const {
    return std::accumulate(shape.begin(), shape.end(), qint64(1), std::multiplies());
}

QString NpyFile::shapeText() const {
    QStringList extents;
    for (const qint64 extent : shape)
        extents << QString::number(extent);
    return shape.isEmpty() ? "1" : extents.join(u'×');
}

Result<QByteArray> NpyFile::read(qint64 first, qint64 length) const {
    return attempt([&] {
        return isInFortranOrder ? reorderedElements(*this, first, length) : storedElements(*this, first, length);
    });
}

} // namespace warplight
