#include "widgets/buffer/buffer_loader.h"

#include <QFuture>
#include <bit>
#include <cmath>

namespace warplight {
namespace {

constexpr qint64 assumedLength = 1024;
constexpr qint64 largestExtent = qint64(1) << 40;
constexpr qint64 widestRow = 1 << 20;

// Splits at the commas that are not inside brackets.
QStringList listedExpressions(const QString& text) {
    QStringList parts{""};
    int depth = 0;
    for (const QChar character : text) {
        depth += QStringView(u"([").contains(character) - QStringView(u")]").contains(character);
        (character == ',' && depth == 0 ? parts.emplace_back() : parts.last() += character);
    }
    return text.trimmed().isEmpty() ? QStringList() : parts;
}

// Where its elements are shown in parts, as complex numbers are, only a contiguous tensor will do. That needs no
// strides.
std::optional<QList<qint64>> stridesOfTensor(const BufferInfo& info,
                                             const std::optional<std::pair<Element, int>>& declared, Element shown) {
    const auto [scalar, count] = declared.value_or(std::pair(shown, 1));
    if (count == 1 && sizeOf(scalar) == sizeOf(shown))
        return info.strides;
    const bool isDense =
        info.strides.last() == 1 && (info.strides.size() == 1 || info.strides.first() == info.extents.last());
    return isDense ? std::optional(QList<qint64>()) : std::nullopt;
}

QList<qint64> tableShapeOf(const NpyFile& file) {
    if (file.shape.size() < 2 || file.shape.last() > widestRow)
        return {file.count()};
    return {file.count() / file.shape.last(), file.shape.last()};
}

// Dimensions may be joined, but a file of 3×4 does not fit a buffer of 4×3.
bool hasShape(const NpyFile& file, const QList<qint64>& shape) {
    const qint64 columns = shape.value(1, 1);
    if (file.count() % columns != 0 || file.count() / columns != shape[0])
        return false;
    QList<qint64> rowCounts{1};
    for (const qint64 extent : file.shape)
        rowCounts << rowCounts.last() * extent;
    return file.shape.size() < 2 || rowCounts.contains(shape[0]);
}

// Takes a while.
BufferPage analyzed(BufferPage page, const std::optional<NpyFile>& file, const ReferenceQuery& query) {
    page.analyze();
    if (!file)
        return page;
    const Matrix& values = page.matrix;
    const qint64 first = page.firstRow * values.columns;
    const QByteArray bytes = file->read(first, std::min(values.rows * values.columns, file->count() - first)).orThrow();
    const Tolerance tolerance{query.relative.value_or(Tolerance::usualFor(values.element, file->element)),
                              query.absolute};
    page.comparison =
        Comparison::of(values, {bytes, file->element, values.rows, values.columns, values.columns}, tolerance);
    return page;
}

} // namespace

BufferLoader::BufferLoader(Session& session) : session_(session), request_(session) {
    connect(&session, &Session::started, this, [this] { latest_ = earlier_ = {}; });
}

void BufferLoader::cancel() {
    ++turn_;
    request_.cancel();
}

void BufferLoader::load(const BufferQuery& query) {
    cancel();
    sinceLaunch_ = query.sinceLaunch;
    wantedReference_ = query.reference;
    reference_.reset();
    if (query.reference.path.isEmpty())
        return describe(query);
    QtFuture::makeReadyValueFuture(query.reference.path)
        .then(QtFuture::Launch::Async, &NpyFile::open)
        .then(this, [this, query, turn = turn_](const Result<NpyFile>& file) {
            if (turn != turn_)
                return;
            if (!file)
                return emit failed(file.error());
            reference_ = *file;
            describe(query);
        });
}

void BufferLoader::describe(const BufferQuery& query) {
    const QStringList shape = listedExpressions(query.shape);
    const QStringList strides = listedExpressions(query.strides);
    if (shape.size() > 2 || strides.size() > 2)
        return emit failed(tr("A shape or its strides are one or two numbers. For a slice of a 3D buffer, add its "
                              "offset to the pointer."));
    request_.ask(BufferRequest{query.expression, shape + strides},
                 [this, query, count = shape.size()](const Result<BufferInfo>& info) {
                     info ? plan(query, *info, count) : emit failed(info.error());
                 });
}

// The shape of a buffer for which the user has given none.
QList<qint64> BufferLoader::naturalShape(const BufferInfo& info, Element shown) {
    constexpr qint64 assumedRows = 32;
    const std::optional<std::pair<Element, int>> declared = elementOfType(info.elementType);
    const bool isPointer = info.extents.isEmpty();
    if (reference_ && isPointer) {
        const qint64 room = declared ? info.allocatedLength * declared->second * sizeOf(declared->first) : 0;
        if (room == 0 || reference_->count() * sizeOf(shown) <= room) {
            note_ = tr("Shown in the reference's shape.");
            return tableShapeOf(*reference_);
        }
    }
    QList<qint64> shape = isPointer ? QList<qint64>{0} : info.extents;
    if (shape[0] <= 0 && info.allocatedLength > 0) {
        shape[0] = info.allocatedLength;
        note_ = tr("Shown to the end of its allocation.");
    } else if (shape[0] <= 0) {
        shape[0] = shape.size() > 1 ? assumedRows : assumedLength;
        note_ = tr("Its length is unknown: give a shape.");
    }
    if (declared && declared->second > 1)
        shape << declared->second;
    if (declared && !isPointer)
        shape.last() = shape.last() * sizeOf(declared->first) / sizeOf(shown);
    while (shape.size() > 2) {
        const qint64 inner = shape.takeAt(1);
        shape[0] *= inner;
    }
    const bool isFlat = shape.size() == 1 && info.strides.isEmpty();
    return reference_ && isFlat && shape[0] == reference_->count() ? tableShapeOf(*reference_) : shape;
}

void BufferLoader::plan(const BufferQuery& query, const BufferInfo& info, qsizetype shapeCount) {
    const std::optional<std::pair<Element, int>> declared = elementOfType(info.elementType);
    Matrix matrix{{}, query.element.value_or(declared ? declared->first : Element::U8)};
    note_ = declared || query.element ? QString() : tr("%1 is shown as bytes.").arg(info.elementType);
    QList<qint64> shape = info.numbers.first(shapeCount);
    QList<qint64> strides = info.numbers.sliced(shapeCount);
    if (!info.strides.isEmpty()) {
        const std::optional<QList<qint64>> own = stridesOfTensor(info, declared, matrix.element);
        if (!own)
            return emit failed(tr("This tensor is not contiguous, so its elements cannot be split or joined."));
        strides = *own;
    }
    if (shape.isEmpty())
        shape = naturalShape(info, matrix.element);
    const auto isBad = [](qint64 number) { return number < 1 || number > largestExtent; };
    if (std::ranges::any_of(shape + strides, isBad) || shape.value(1) > widestRow)
        return emit failed(
            tr("Sizes and strides must be from 1 to 2^40, and a row at most %1 elements.").arg(widestRow));

    if (reference_ && !hasShape(*reference_, shape)) {
        const QString extents =
            shape.size() == 1 ? QString::number(shape[0]) : QString("%1×%2").arg(shape[0]).arg(shape[1]);
        return emit failed(tr("The reference has %1 elements, and the buffer %2. Give both the same shape.")
                               .arg(reference_->shapeText(), extents));
    }

    // A plain vector is folded into rows, a power of two long.
    const bool folded = shape.size() == 1;
    matrix.columns =
        folded ? std::min({shape[0], qint64(4096), qint64(std::bit_ceil(quint64(std::sqrt(shape[0]))))}) : shape[1];
    matrix.columnStride = strides.value(folded ? 0 : 1, 1);
    matrix.rowStride = folded || strides.isEmpty() ? matrix.columns * matrix.columnStride : strides[0];
    const qint64 rows = folded ? (shape[0] + matrix.columns - 1) / matrix.columns : shape[0];
    const qint64 size = sizeOf(matrix.element);
    if ((matrix.columns - 1) * matrix.columnStride >= pageBytes / size || rows > (qint64(1) << 50) / matrix.rowStride)
        return emit failed(
            tr("With these strides, one row spans more than a page of %1 MiB, or the buffer more than any memory.")
                .arg(pageBytes >> 20));
    const qint64 rowsPerPage =
        std::min({(pageBytes / size - (matrix.columns - 1) * matrix.columnStride - 1) / matrix.rowStride + 1,
                  std::max<qint64>(1, pageBytes / matrix.columns), widestRow});
    pageCount_ = int(std::min<qint64>((rows + rowsPerPage - 1) / rowsPerPage, INT_MAX));
    const qint64 firstRow = std::min(query.page, pageCount_ - 1) * rowsPerPage;
    matrix.rows = std::min(rowsPerPage, rows - firstRow);
    const bool endsShort = folded && firstRow + matrix.rows == rows;
    wantedBytes_ =
        matrix.offsetOf(matrix.rows - 1, endsShort ? (shape[0] - 1) % matrix.columns : matrix.columns - 1) + size;
    start_ = {info.start.space, info.start.address + quint64(matrix.offsetOf(firstRow, 0))};
    page_ = {matrix, {}, {}, 0, firstRow, start_.address};
    page_.matrix.bytes.reserve(wantedBytes_);
    readMore();
}

void BufferLoader::readMore() {
    const qint64 have = page_.matrix.bytes.size();
    emit progressed(int(100 * have / wantedBytes_));
    const ReadMemoryRequest piece{{start_.space, start_.address + quint64(have)},
                                  std::min(wantedBytes_ - have, ReadMemoryRequest::maxSize)};
    request_.ask(piece, [this](const Result<Memory>& memory) {
        Matrix& matrix = page_.matrix;
        if (!memory || matrix.bytes.size() + memory->bytes.size() < sizeOf(matrix.element))
            return emit failed(memory ? memory->shortfall : memory.error());
        matrix.bytes += memory->bytes;
        if (matrix.bytes.size() < wantedBytes_ && memory->shortfall.isEmpty() && !memory->bytes.isEmpty())
            return readMore();
        if (matrix.bytes.size() < wantedBytes_) {
            note_ = tr("Readable memory ends after %1 bytes.").arg(matrix.bytes.size());
            matrix.rows = std::min(matrix.rows, (matrix.bytes.size() - 1) / matrix.offsetOf(1, 0) + 1);
        }
        sinceLaunch_ ? readSaved() : finish();
    });
}

void BufferLoader::readSaved() {
    const qint64 have = page_.earlier.size();
    const ReadMemoryRequest piece{{start_.space, start_.address + quint64(have)},
                                  std::min(page_.matrix.bytes.size() - have, ReadMemoryRequest::maxSize),
                                  true};
    request_.ask(piece, [this](const Result<Memory>& memory) {
        if (!memory || memory->bytes.isEmpty()) {
            note_ = memory ? memory->shortfall : memory.error();
            page_.earlier.clear();
            return finish();
        }
        page_.earlier += memory->bytes;
        if (memory->shortfall.isEmpty() && page_.earlier.size() < page_.matrix.bytes.size())
            return readSaved();
        // What lies past the allocation belongs to something else.
        page_.matrix.bytes.truncate(page_.earlier.size());
        finish();
    });
}

void BufferLoader::finish() {
    if (latest_.stop != session_.stopCount())
        earlier_ = latest_;
    // Shared and local addresses name other memory in another block or thread.
    const std::optional<GpuThread> gpu = session_.selection().focus.gpu;
    const GpuThread owner = start_.space == AddressSpace::Local           ? gpu.value_or(GpuThread{})
                            : start_.space == AddressSpace::Shared && gpu ? GpuThread{gpu->kernel, gpu->block}
                                                                          : GpuThread{};
    latest_ = {start_.address, owner, page_.matrix.bytes, session_.stopCount()};
    if (!sinceLaunch_ && earlier_.address == latest_.address && earlier_.owner == owner &&
        earlier_.bytes.size() == latest_.bytes.size())
        page_.earlier = earlier_.bytes;
    const auto analyze = [file = reference_, query = wantedReference_](const BufferPage& page) {
        return attempt([&] { return analyzed(page, file, query); });
    };
    const auto announce = [this, turn = turn_](const Result<BufferPage>& page) {
        if (turn != turn_)
            return;
        if (page)
            emit loaded(*page, pageCount_, note_);
        else
            emit failed(page.error());
    };
    QtFuture::makeReadyValueFuture(std::exchange(page_, {}))
        .then(QtFuture::Launch::Async, analyze)
        .then(this, announce);
}

} // namespace warplight
