#include "widgets/buffer/other_buffer.h"

#include "engine/api/write_file.h"

#include <QFuture>

namespace warplight {

OtherBuffer::OtherBuffer(Session& session) : loader_(session) {
    connect(&loader_, &BufferLoader::loaded, this, &OtherBuffer::save);
    connect(&loader_, &BufferLoader::progressed, this, &OtherBuffer::progressed);
    connect(&loader_, &BufferLoader::failed, this,
            [this](const QString& reason) { emit failed(tr("%1: %2").arg(expression_, reason)); });
}

void OtherBuffer::fetch(const QString& expression, const QString& shape) {
    expression_ = expression;
    folder_ = std::make_shared<QTemporaryDir>();
    loader_.load({.expression = expression, .shape = shape});
}

void OtherBuffer::cancel() {
    loader_.cancel();
    folder_.reset();
}

void OtherBuffer::save(const BufferPage& page, int pageCount) {
    if (pageCount > 1)
        return emit failed(tr("%1 is larger than %2 MiB. Give a smaller shape, or compare with a file.")
                               .arg(expression_)
                               .arg(BufferLoader::pageBytes >> 20));
    const QString path = folder_->filePath("other.npy");
    const auto write = [folder = folder_, path](const Matrix& matrix) {
        return attempt([&] { writeFile(path, matrix.toNpy()); });
    };
    const auto announce = [this, folder = folder_, path](const Result<Done>& written) {
        if (folder != folder_)
            return;
        if (written)
            emit fetched(path);
        else
            emit failed(written.error());
    };
    QtFuture::makeReadyValueFuture(page.matrix).then(QtFuture::Launch::Async, write).then(this, announce);
}

} // namespace warplight
