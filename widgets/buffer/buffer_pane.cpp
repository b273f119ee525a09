#include "widgets/buffer/buffer_pane.h"

#include "widgets/common/column_widths.h"
#include "widgets/dialogs/file_dialogs.h"

#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>

namespace warplight {

BufferPane::BufferPane(Workspace& workspace)
    : Pane(workspace), loader_(workspace.session()), other_(workspace.session()) {
    buildControls();
    setContents(buildContents());
    connect(&workspace, &Workspace::bufferWanted, this, [this](const QString& expression) { view(expression); });
    connect(&workspace, &Workspace::typedBufferWanted, this, [this](const BufferView& buffer) {
        view(buffer.expression, buffer.shape, buffer.strides);
        if (buffer.element)
            element_->setCurrentIndex(int(*buffer.element) + 1);
    });
    connect(&workspace, &Workspace::changesWanted, this, [this](const QString& expression) {
        sinceLaunch_->setChecked(true);
        view(expression);
    });
    connect(sinceLaunch_, &QCheckBox::clicked, this, &BufferPane::invalidate);
    connect(&session(), &Session::stateChanged, this, [this] { stopLoading({}); });
    connect(&loader_, &BufferLoader::loaded, this, &BufferPane::present);
    connect(&loader_, &BufferLoader::failed, this, &BufferPane::stopLoading);
    connect(&loader_, &BufferLoader::progressed, this, &BufferPane::showProgress);
    connect(&other_, &OtherBuffer::fetched, this, &BufferPane::load);
    connect(&other_, &OtherBuffer::failed, this, &BufferPane::stopLoading);
    connect(&other_, &OtherBuffer::progressed, this, &BufferPane::showProgress);
    connect(cancel_, &QPushButton::clicked, this,
            [this] { stopLoading(tr("Cancelled. Press Enter in a field to read it again.")); });
    stopLoading({});
}

void BufferPane::buildControls() {
    QHBoxLayout* bar = addBar();
    const auto field = [&](QLineEdit* edit, const char* name, const QString& hint, const QString& help, int stretch) {
        edit->setObjectName(name);
        edit->setPlaceholderText(hint);
        edit->setAccessibleName(hint);
        edit->setToolTip(help);
        bar->addWidget(edit, stretch);
        connect(edit, &QLineEdit::returnPressed, this, &BufferPane::invalidate);
    };
    field(expression_, "expression", tr("Pointer or array"), tr("In global, shared, local, constant or host memory"),
          3);
    field(shape_, "shape", tr("Shape"), tr("A length such as “n”, or rows and columns such as “height, width”"), 2);
    field(strides_, "strides", tr("Strides"), tr("In elements: from row to row, and optionally from column to column"),
          2);
    element_->addItems(QStringList{tr("As declared")} + elementNames());
    element_->setAccessibleName(tr("Element type"));
    mode_->addItems({tr("Table"), tr("Heat map"), tr("Plot"), tr("Hex")});
    mode_->setObjectName("mode");
    mode_->setAccessibleName(tr("View"));
    for (QWidget* widget : QList<QWidget*>{element_, mode_, progress_, cancel_})
        bar->addWidget(widget);
    connect(element_, &QComboBox::currentIndexChanged, this, &BufferPane::invalidate);
    connect(mode_, &QComboBox::currentIndexChanged, this, &BufferPane::showMode);
    addBar()->addWidget(compare_);
    connect(compare_, &CompareBar::changed, this, &BufferPane::invalidate);
    connect(compare_, &CompareBar::worstWanted, this, [this] {
        const qint64 worst = page_.comparison.value().worst;
        showCell(worst / page_.matrix.columns, worst % page_.matrix.columns);
    });
}

QWidget* BufferPane::buildContents() {
    table_->setModel(model_);
    styleAsTable(table_, tr("Buffer"));
    table_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(table_, &QWidget::customContextMenuRequested, this, &BufferPane::offerCellCommands);
    table_->horizontalHeader()->setMinimumSectionSize(1);
    // They only grow then, or the table would jump about under the mouse.
    for (const QScrollBar* bar : {table_->horizontalScrollBar(), table_->verticalScrollBar()})
        connect(
            bar, &QScrollBar::valueChanged, this,
            [this] { fitColumns(table_->horizontalHeader()->defaultSectionSize()); }, Qt::QueuedConnection);
    for (QWidget* view : QList<QWidget*>{table_, heat_, plot_})
        views_->addWidget(view);
    summary_->setObjectName("summary");
    summary_->setWordWrap(true);
    pageNumber_->setPrefix(tr("Page "));
    pageNumber_->setAccessibleName(pageNumber_->prefix());
    pageNumber_->setMinimum(1);
    pageNumber_->setKeyboardTracking(false);
    auto* files = new QPushButton(tr("File"));
    files->setMenu(new QMenu(files));
    const auto addExport = [&](const QString& label, const char* suffix, QByteArray (Matrix::*contents)() const) {
        files->menu()->addAction(label, this, [this, suffix, contents] {
            askSavePath(this, pageNumber_->maximum() > 1 ? tr("Export This Page") : tr("Export Buffer"), suffix,
                        [this, contents, matrix = page_.matrix](const QString& path) {
                            workspace().exportFile(path, [matrix, contents] { return (matrix.*contents)(); });
                        });
        });
    };
    addExport(tr("Export to NumPy (.npy)…"), "npy", &Matrix::toNpy);
    addExport(tr("Export to CSV…"), "csv", &Matrix::toCsv);
    files->menu()->addAction(tr("Compare with a File…"), compare_, &CompareBar::chooseFile)->setObjectName("compare");
    files->menu()
        ->addAction(tr("Compare with Another Buffer…"), compare_, &CompareBar::chooseBuffer)
        ->setObjectName("compareBuffers");
    auto* contents = new QWidget;
    auto* layout = new QGridLayout(contents);
    layout->setContentsMargins(0, 0, 4, 2);
    layout->setSpacing(2);
    layout->addWidget(views_, 0, 0, 1, 5);
    sinceLaunch_->setToolTip(tr("What did this launch change? Marks what differs from before the last launch with a "
                                "breakpoint, and not from the last stop."));
    layout->setRowStretch(0, 1);
    layout->setColumnStretch(0, 1);
    summary_->setIndent(4);
    int column = 0;
    for (QWidget* widget : QList<QWidget*>{summary_, pageNumber_, firstNan_, sinceLaunch_, files})
        layout->addWidget(widget, 1, column++);
    connect(pageNumber_, &QSpinBox::valueChanged, this, &BufferPane::invalidate);
    connect(firstNan_, &QPushButton::clicked, this, [this] {
        showCell(page_.statistics.firstNan / page_.matrix.columns, page_.statistics.firstNan % page_.matrix.columns);
    });
    connect(heat_, &HeatMap::cellChosen, this, &BufferPane::showCell);
    connect(model_, &MatrixModel::edited, this, &BufferPane::write);
    return contents;
}

void BufferPane::view(const QString& expression, const QString& shape, const QString& strides) {
    expression_->setText(expression);
    shape_->setText(shape);
    strides_->setText(strides);
    compare_->forgetReference();
    element_->setCurrentIndex(0);
    pageNumber_->setValue(1);
    invalidate();
}

void BufferPane::refresh() {
    if (expression_->text().trimmed().isEmpty())
        return stopLoading(tr("Type a pointer or an array, or right-click one and choose View as Buffer."));
    loader_.cancel();
    other_.cancel();
    if (compare_->otherBuffer().isEmpty())
        load({});
    else
        other_.fetch(compare_->otherBuffer(), shape_->text());
}

void BufferPane::showProgress(int percent) {
    progress_->setValue(percent);
    progress_->setVisible(percent > 0);
    cancel_->setVisible(percent > 0);
}

void BufferPane::load(const QString& fileOfOtherBuffer) {
    const Result<ReferenceQuery> chosen = compare_->query();
    if (!chosen)
        return stopLoading(chosen.error());
    ReferenceQuery reference = *chosen;
    if (!fileOfOtherBuffer.isEmpty())
        reference.path = fileOfOtherBuffer;
    const int element = element_->currentIndex() - 1;
    loader_.load({expression_->text(), element < 0 ? std::nullopt : std::optional(Element(element)), shape_->text(),
                  strides_->text(), pageNumber_->value() - 1, sinceLaunch_->isChecked(), reference});
}

void BufferPane::stopLoading(const QString& why) {
    loader_.cancel();
    other_.cancel();
    progress_->hide();
    cancel_->hide();
    compare_->clearOutcome();
    if (!why.isEmpty())
        showMessage(why);
}

void BufferPane::present(const BufferPage& page, int pageCount, const QString& note) {
    stopLoading({});
    page_ = page;
    const Statistics& statistics = page.statistics;
    const QStringList spaces{tr("host"), tr("global"), tr("GPU"), tr("shared"), tr("local"), tr("constant")};
    QStringList parts{tr("%1×%2 %3 in %4 memory")
                          .arg(page.matrix.rows)
                          .arg(page.matrix.columns)
                          .arg(elementNames()[int(page.matrix.element)], spaces[int(loader_.space())])};
    if (statistics.finite > 0)
        parts << tr("min %1, max %2, mean %3")
                     .arg(formatDecoded(page.matrix.element, statistics.minimum))
                     .arg(formatDecoded(page.matrix.element, statistics.maximum))
                     .arg(statistics.sum / double(statistics.finite));
    parts << tr("%1 NaN").arg(statistics.nans);
    if (!page.earlier.isEmpty())
        parts << tr("%1 changed").arg(page.changed);
    summary_->setText(parts.join(" · ") + (note.isEmpty() ? "" : " · " + note));
    compare_->present(page, pageCount > 1);
    sinceLaunch_->setVisible(session().isLive() && !page.comparison);
    firstNan_->setVisible(statistics.nans > 0);
    const QSignalBlocker notByUser(pageNumber_);
    pageNumber_->setMaximum(pageCount);
    pageNumber_->setSuffix(tr(" of %1").arg(pageCount));
    pageNumber_->setVisible(pageCount > 1);
    showMode();
    showContents();
    emit filled();
}

void BufferPane::showMode() {
    const int mode = mode_->currentIndex();
    // The views that are not showing let go of the bytes, and do no work.
    model_->present(mode == Table || mode == Hex ? page_ : BufferPage{}, mode == Hex,
                    session().isLive() && loader_.space() != AddressSpace::Constant);
    heat_->present(mode == Heat ? page_ : BufferPage{});
    plot_->present(mode == Line ? page_ : BufferPage{});
    fitColumns(0);
    views_->setCurrentIndex(mode == Hex ? Table : mode);
}

// All columns are as wide as the widest value in view needs, so they are fitted again after a scroll.
void BufferPane::fitColumns(int least) {
    constexpr int margin = 10;
    constexpr int rowsInView = 64;
    constexpr int columnsInView = 32;
    const int top = std::max(0, table_->rowAt(0));
    const int left = std::max(0, table_->columnAt(0));
    const int right = std::min(model_->columnCount(), left + columnsInView);
    int widest = fontMetrics().horizontalAdvance(QString::number(right - 1));
    for (int row = top; row < std::min(model_->rowCount(), top + rowsInView); ++row) {
        for (int column = left; column < right; ++column) {
            const QModelIndex cell = model_->index(row, column);
            const QFontMetrics metrics(cell.data(Qt::FontRole).value<QFont>());
            widest = std::max(widest, metrics.horizontalAdvance(cell.data().toString()));
        }
    }
    QHeaderView* header = table_->horizontalHeader();
    if (const int width = std::max(least, widest + margin); width != header->defaultSectionSize())
        header->setDefaultSectionSize(width);
    ColumnWidths::of(header).restoreDragged();
}

void BufferPane::showCell(qint64 row, qint64 column) {
    mode_->setCurrentIndex(Table);
    table_->setCurrentIndex(model_->index(int(row), int(column)));
    table_->scrollTo(table_->currentIndex(), QAbstractItemView::PositionAtCenter);
    table_->setFocus();
}

void BufferPane::offerCellCommands(const QPoint& position) {
    const QModelIndex cell = table_->currentIndex();
    if (!cell.isValid() || !session().isLive())
        return;
    const Matrix& matrix = page_.matrix;
    const qint64 offset = matrix.offsetOf(cell.row(), cell.column());
    const qint64 element = page_.firstRow * matrix.rowStride + offset / sizeOf(matrix.element);
    const LocateRequest value{tr("element %1 of %2").arg(QString::number(element), expression_->text().trimmed()),
                              MemoryAddress{loader_.space(), page_.address + quint64(offset)}, matrix.element};
    auto* menu = new QMenu(this);
    menu->setObjectName("cellMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Who Wr&ote This?"), this, [this, value] { emit workspace().writerWanted(value); });
    menu->addAction(tr("Break When It Is Wr&itten"), this,
                    [this, value] { workspace().breakOnGpuAccess(value, false); });
    menu->addAction(tr("Break When It Is &Read"), this, [this, value] { workspace().breakOnGpuAccess(value, true); });
    menu->popup(table_->viewport()->mapToGlobal(position));
}

void BufferPane::write(quint64 address, const QString& text) {
    const Result<QByteArray> bytes = encode(page_.matrix.element, text);
    if (!bytes)
        return emit workspace().problem(bytes.error());
    session().ask(WriteMemoryRequest{{loader_.space(), address}, *bytes}, this, [this](const Result<Done>& done) {
        if (!done)
            emit workspace().problem(done.error());
    });
}

} // namespace warplight
