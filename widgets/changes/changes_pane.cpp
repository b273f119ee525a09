#include "widgets/changes/changes_pane.h"

#include "engine/api/function_names.h"
#include "widgets/common/column_widths.h"

#include <QHeaderView>
#include <QtEndian>

namespace warplight {

DifferenceMap::DifferenceMap() {
    setAccessibleName(tr("Heat map"));
}

void DifferenceMap::present(const BufferDifference& difference) {
    constexpr double largestFitted = 48;
    difference_ = difference;
    const qint64 parts = std::min(difference.distances.size(), difference.offsets.size()) / qsizetype(sizeof(float));
    const auto columns = std::max<qint64>(1, std::llround(std::sqrt(double(parts))));
    distances_ = {difference.distances.first(parts * qsizetype(sizeof(float))), Element::Float,
                  (parts + columns - 1) / columns, columns, columns};
    statistics_ = distances_.statistics();
    setCells(columns, std::max<qint64>(1, distances_.rows), largestFitted, 2 * largestFitted);
    update();
}

QString DifferenceMap::legend() const {
    const auto entry = [](const QColor& color, const QString& text, const QString& sign = "■") {
        return QString("<span style='color:%1'>%2</span>&nbsp;%3")
            .arg(color.name(), sign, text.toHtmlEscaped().replace(' ', "&nbsp;"));
    };
    const auto entryFor = [&](double distance) {
        return entry(theme::heat(statistics_.fraction(distance)), QString::number(distance, 'g', 3));
    };
    const qint64 parts = distances_.bytes.size() / qsizetype(sizeof(float));
    QStringList entries{entry(palette().placeholderText().color(), tr("equal"), "□")};
    if (statistics_.maximum > statistics_.minimum)
        for (const double fraction : {0.1, 0.5})
            entries << entryFor(std::lerp(statistics_.minimum, statistics_.maximum, fraction));
    if (statistics_.maximum > 0)
        entries << entryFor(statistics_.maximum);
    if (statistics_.finite < parts)
        entries << entry(theme::notFinite, tr("not finite"));
    const QString subject = difference_.partSize > 1
                                ? tr("The largest difference in each %L1 elements:").arg(difference_.partSize)
                                : tr("The difference in each element:");
    return parts == 0 ? QString() : subject.toHtmlEscaped() + " &nbsp; " + entries.join(" &nbsp; ");
}

void DifferenceMap::paintEvent(QPaintEvent*) {
    const auto valueAt = [this](Cell cell) {
        const char* bytes = distances_.at(cell.row, cell.column);
        return bytes && qFromUnaligned<quint32>(bytes) != 0 ? bytes : nullptr;
    };
    if (distances_.rows > 0)
        paintValues(Element::Float, statistics_, {}, valueAt, [this](Cell cell) {
            return distances_.at(cell.row, cell.column) ? theme::notResident().rgb() : 0;
        });
}

qint64 DifferenceMap::elementAt(Cell cell) const {
    const qint64 part = cell.row * distances_.columns + cell.column;
    return part * difference_.partSize +
           qFromUnaligned<quint32>(difference_.offsets.constData() + part * qint64(sizeof(quint32)));
}

QString DifferenceMap::describe(Cell cell, QPointF) const {
    const char* bytes = distances_.at(cell.row, cell.column);
    return bytes ? tr("Element %1 differs by %2").arg(QString::number(elementAt(cell)), format(Element::Float, bytes))
                 : QString();
}

void DifferenceMap::activate(Cell cell, std::optional<QPointF>) {
    if (distances_.at(cell.row, cell.column))
        emit elementChosen(elementAt(cell));
}

ChangesPane::ChangesPane(Workspace& workspace) : workspace_(workspace) {
    summary_->setObjectName("summary");
    summary_->setWordWrap(true);
    summary_->setMargin(4);
    summary_->setText(tr("Rebuild and Replay, Compare with the Other Build, and Compare Runs show here what differs in "
                         "a launch's results."));
    legend_->setObjectName("legend");
    legend_->setTextFormat(Qt::RichText);
    legend_->setWordWrap(true);
    legend_->setMargin(2);
    styleAsList(view_, tr("Buffers"));
    view_->setModel(model_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(summary_);
    layout->addWidget(launchBar_);
    listAndMap_->addWidget(view_);
    listAndMap_->addWidget(map_, 1);
    layout->addLayout(listAndMap_, 1);
    layout->addWidget(legend_);
    connect(&workspace.session(), &Session::compared, this, &ChangesPane::present);
    connect(&workspace.session(), &Session::started, this, [this] { launch_ = 0; });
    connect(&workspace, &Workspace::runsCompared, this, &ChangesPane::presentRuns);
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& row) {
        if (!ofRuns_)
            showMap(buffers_.value(row.row()));
    });
    connect(map_, &DifferenceMap::elementChosen, this, &ChangesPane::chooseElement);
    launchBar_->hide();
}

void ChangesPane::present(const Differences& differences) {
    ofRuns_.reset();
    launchBar_->hide();
    buffers_ = differences.buffers;
    std::ranges::stable_sort(buffers_, std::greater(), &BufferDifference::different);
    launch_ = workspace_.session().stop().replay.launch;
    const bool differs = buffers_.value(0).different > 0;
    const QString kernel = shortName(differences.kernel);
    const bool isEdit = differences.cause == Differences::Cause::Edit;
    const QString sentence =
        isEdit ? (differs ? tr("The edit has changed the results of %1.") : tr("The edit has changed no result of %1."))
        : differs ? tr("Optimised, %1 gives other results than with -G.")
                  : tr("Optimised, %1 gives the same results as with -G, but for rounding.");
    summary_->setText(sentence.arg(kernel) +
                      (differs ? ' ' + tr("Double-click a cell to stop where it is written.") : QString()));
    const auto textOf = [buffers = buffers_](int row, int column, int role) -> QVariant {
        const BufferDifference& buffer = buffers[row];
        const QLocale locale;
        const QStringList cells{buffer.name + " (" + elementNames().value(int(buffer.element)) + ')',
                                tr("%1 of %2").arg(locale.toString(buffer.different), locale.toString(buffer.count)),
                                QString::number(buffer.largestDistance, 'g', 4),
                                QString::number(buffer.largestRelative, 'g', 3),
                                locale.toString(buffer.nansBefore) + " → " + locale.toString(buffer.nansAfter),
                                locale.toString(buffer.tolerated)};
        return role == Qt::DisplayRole ? cells[column] + "  " : QVariant();
    };
    QStringList headers{tr("Buffer"), tr("Differ"), tr("Largest"), tr("Relative"), tr("NaNs")};
    if (!isEdit)
        headers << tr("Rounding");
    model_->reset(headers, buffers_.size(), textOf);
    view_->setAccessibleName(tr("Buffers"));
    placeListAboveMap();
    view_->setCurrentIndex(model_->index(0, 0));
    showMap(buffers_.value(0));
}

void ChangesPane::presentRuns(const RunComparison& comparison, const std::array<RunSource, 2>& runs) {
    const RunDifference difference = comparison.difference.value_or(RunDifference{});
    ofRuns_ = difference;
    summary_->setText(comparison.difference ? difference.brief() : comparison.summary());
    if (comparison.difference)
        launchBar_->present(difference, runs);
    else
        launchBar_->hide();
    const auto textOf = [difference](int row, int column, int role) -> QVariant {
        const Element type = difference.buffer.element;
        const DifferingElement& each = difference.elements[row];
        const QStringList cells{QString::number(each.index), formatBits(type, each.first),
                                formatBits(type, each.second)};
        return role == Qt::DisplayRole ? cells[column] + "  " : QVariant();
    };
    model_->reset({tr("Index"), tr("First run"), tr("Second run")}, difference.elements.size(), textOf);
    view_->setAccessibleName(tr("Elements that differ"));
    placeListBesideMap();
    showMap(difference.buffer);
}

void ChangesPane::placeListBesideMap() {
    listAndMap_->setDirection(QBoxLayout::LeftToRight);
    view_->setMinimumHeight(0);
    view_->setMaximumHeight(QWIDGETSIZE_MAX);
    ColumnWidths::of(view_->header()).fitContents();
    view_->setVisible(model_->rowCount() > 0);
}

void ChangesPane::placeListAboveMap() {
    constexpr int mostRowsShown = 4;
    listAndMap_->setDirection(QBoxLayout::TopToBottom);
    ColumnWidths::of(view_->header()).fitContents();
    const int rows = std::min(model_->rowCount(), mostRowsShown) + 1;
    view_->setFixedHeight(view_->header()->sizeHint().height() +
                          rows * std::max(view_->sizeHintForRow(0), fontMetrics().height()));
    view_->setVisible(model_->rowCount() > 0);
}

void ChangesPane::showMap(const BufferDifference& buffer) {
    map_->present(buffer);
    legend_->setText(map_->legend());
}

void ChangesPane::chooseElement(qint64 element) {
    if (!ofRuns_)
        return goToWriterOf(element);
    const QList<DifferingElement>& elements = ofRuns_->elements;
    const auto listed = std::ranges::find(elements, element, &DifferingElement::index);
    view_->setCurrentIndex(model_->index(int(listed - elements.begin()), 0));
}

void ChangesPane::goToWriterOf(qint64 element) {
    Session& session = workspace_.session();
    if (!session.isStopped() || !session.stop().replay.isPossible || session.stop().replay.launch != launch_)
        return emit workspace_.problem(tr("The program has left that launch."));
    const BufferDifference buffer = buffers_.value(view_->currentIndex().row());
    const GpuCell cell{tr("element %1 of %2").arg(QString::number(element), buffer.name), buffer.element, 1,
                       buffer.address + quint64(element * sizeOf(buffer.element))};
    session.resume({.motion = Motion::ToLastWriter, .cell = cell});
}

} // namespace warplight
