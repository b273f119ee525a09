#include "widgets/past/past_pane.h"

#include "engine/api/paged_reads.h"
#include "widgets/common/column_widths.h"

#include <QHeaderView>
#include <QSplitter>

namespace warplight {

PastPane::PastPane(Workspace& workspace) : Pane(workspace) {
    buildBar();
    setContents(buildPages());
    connect(&workspace, &Workspace::valuesOverTimeWanted, this, [this](const QString& name) {
        wantedName_ = name;
        page_->setCurrentIndex(Values);
        withValuesOf(name, [] {});
    });
    connect(&workspace, &Workspace::originWanted, this,
            [this](const QString& name) { withValuesOf(name, [this, name] { goToOriginOf(name); }); });
    connect(&session(), &Session::started, this, [this] {
        loadedRecord_ = 0;
        pending_ = nullptr;
        sources_.clear();
    });
    // Another pane may be in front by now.
    connect(&session(), &Session::stopped, this, [this] {
        if (pending_ && !isVisible())
            refresh();
    });
}

void PastPane::buildBar() {
    page_->addItems({tr("Lines"), tr("Values over time"), tr("Against another thread")});
    page_->setObjectName("page");
    page_->setAccessibleName(tr("View"));
    variable_->setObjectName("variable");
    variable_->setAccessibleName(tr("Variable"));
    variable_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    allLanes_->setObjectName("allLanes");
    record_->setObjectName("record");
    otherBlock_->setObjectName("otherBlock");
    otherBlock_->setPlaceholderText(tr("Same block"));
    otherThread_->setObjectName("otherThread");
    otherThread_->setPlaceholderText(tr("Thread"));
    QHBoxLayout* bar = addBar();
    for (QWidget* widget : QList<QWidget*>{page_, variable_, allLanes_, otherBlock_, otherThread_})
        bar->addWidget(widget);
    bar->addStretch();
    bar->addWidget(record_);
    for (QLineEdit* field : {otherBlock_, otherThread_}) {
        field->setAccessibleName(field->placeholderText());
        connect(field, &QLineEdit::returnPressed, this, &PastPane::compare);
    }
    const auto showControls = [this] {
        variable_->setVisible(page_->currentIndex() == Values);
        allLanes_->setVisible(page_->currentIndex() == Values);
        otherBlock_->setVisible(page_->currentIndex() == Comparison);
        otherThread_->setVisible(page_->currentIndex() == Comparison);
    };
    showControls();
    connect(page_, &QComboBox::currentIndexChanged, this, showControls);
    connect(page_, &QComboBox::currentIndexChanged, this, &PastPane::invalidate);
    connect(variable_, &QComboBox::textActivated, this, [this](const QString& name) {
        wantedName_ = name;
        invalidate();
    });
    connect(allLanes_, &QCheckBox::clicked, this,
            [this](bool all) { withRecord([] {}, {.wholeWarp = all && sides_.size() < 2}); });
    connect(record_, &QPushButton::clicked, this, [this] { withRecord([] {}); });
}

QWidget* PastPane::buildPages() {
    styleAsList(tree_, tr("The lines that the thread has run"));
    tree_->setObjectName("lines");
    tree_->setRootIsDecorated(true);
    tree_->setExpandsOnDoubleClick(false);
    tree_->setModel(lines_);
    connect(tree_->selectionModel(), &QItemSelectionModel::currentChanged, this, &PastPane::showMomentOf);
    connect(tree_, &QTreeView::activated, this, [this](const QModelIndex& row) { goTo(lines_->statementOf(row)); });
    styleAsTable(table_, tr("Values"));
    table_->setObjectName("values");
    table_->setModel(rows_);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->verticalHeader()->hide();
    connect(table_, &QTableView::activated, this, [this](const QModelIndex& row) {
        if (const qint64 statement = listedStatements_.value(row.row(), PastIndex::none); index_.has(statement))
            goTo(index_.startOfLine(statement));
    });
    auto* split = new QSplitter;
    split->addWidget(table_);
    split->addWidget(plot_);
    pages_->addWidget(tree_);
    pages_->addWidget(split);
    summary_->setObjectName("summary");
    summary_->setWordWrap(true);
    summary_->setMargin(4);
    summary_->setForegroundRole(QPalette::PlaceholderText);
    auto* contents = new QWidget;
    auto* layout = new QVBoxLayout(contents);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(pages_, 1);
    layout->addWidget(summary_);
    return contents;
}

void PastPane::withValuesOf(const QString& name, const std::function<void()>& work) {
    const PastPosition& position = session().stop().past;
    const bool isHeld =
        position.record == loadedRecord_ && index_.has(position.current) && index_.valueAt(position.current, name);
    withRecord(work, {}, name.contains('[') && !isHeld ? QStringList{name} : QStringList());
}

void PastPane::withRecord(const std::function<void()>& work, const SideThreads& sides, const QStringList& elements) {
    if (!session().isStopped())
        return;
    if (FaultReturn::isPossible(session()))
        return workspace().faultReturn().thenDo([=, this] { withRecord(work, sides, elements); });
    const Stop& stop = session().stop();
    const std::optional<GpuThread> focus = session().selection().focus.gpu;
    if (!focus || !stop.replay.isPossible)
        return emit workspace().problem(focus ? tr("This launch cannot be replayed. %1").arg(stop.replay.refusal)
                                              : tr("The focus is on a host thread. Focus on a GPU thread first."));
    pending_ = work;
    if (stop.past.isOf(focus) && !sides.wholeWarp && !sides.other && elements.isEmpty())
        refresh();
    else
        session().resume({.motion = Motion::RecordPast, .sides = sides, .elements = elements});
}

void PastPane::refresh() {
    const Stop& stop = session().stop();
    const std::optional<GpuThread> focus = session().selection().focus.gpu;
    const bool isRecorded = stop.past.isOf(focus);
    const QString whyNot =
        !focus ? tr("The focus is on a host thread. Focus on a GPU thread first.") : stop.replay.refusal;
    record_->setVisible(!isRecorded);
    record_->setEnabled(whyNot.isEmpty());
    record_->setToolTip(whyNot);
    ++turn_;
    if (isRecorded && stop.past.record != loadedRecord_)
        return load(stop.past, -1);
    if (isRecorded)
        return present();
    pending_ = nullptr;
    showMessage(whyNot.isEmpty()
                    ? tr("Record replays this launch to note each line that the thread runs, and then comes "
                         "back to this line. A step back does so too.")
                    : whyNot);
}

void PastPane::load(const PastPosition& position, int side) {
    readPast(session(), this, side, [this, position, side, turn = turn_](const Result<Past>& past) {
        if (turn != turn_)
            return;
        if (!past)
            return showMessage(past.error());
        if (side < 0) {
            loadedRecord_ = 0;
            index_ = PastIndex(*past);
            sides_.clear();
            lines_->present(index_);
        } else {
            sides_ << PastIndex(*past);
        }
        if (side + 1 < position.sideRecords)
            return load(position, side + 1);
        loadedRecord_ = position.record;
        present();
    });
}

void PastPane::present() {
    position_ = session().stop().past;
    if (!index_.has(position_.current))
        return showMessage(tr("Nothing has been recorded."));
    const int page = page_->currentIndex();
    pages_->setCurrentIndex(page == Lines ? 0 : 1);
    plot_->setVisible(page == Values);
    showContents();
    if (page == Lines)
        presentLines();
    else if (page == Values)
        presentValues();
    else
        presentComparison();
    if (index_.first() > 0)
        summary_->setText(summary_->text() + ' ' + tr("The first %L1 statements are not kept.").arg(index_.first()));
    emit filled();
    // The work may leave more for the next stop.
    const std::function<void()> work = std::exchange(pending_, nullptr);
    if (work)
        work();
}

void PastPane::presentLines() {
    constexpr int percentForSource = 58;
    lines_->setPresent(position_.current);
    const QModelIndex present = lines_->indexOf(position_.current);
    tree_->scrollTo(present);
    tree_->setCurrentIndex(present);
    tree_->viewport()->update();
    ColumnWidths::of(tree_->header()).propose({width() * percentForSource / 100});
    summary_->setText(tr("Double-click a line to go there. The faint ones are yet to come."));
}

void PastPane::presentValues() {
    variable_->clear();
    for (const ValueForm& form : index_.siteOf(position_.current).variables)
        variable_->addItem(form.name);
    variable_->setCurrentIndex(wantedName_.isEmpty() ? variable_->count() - 1 : variable_->findText(wantedName_));
    const QString name = wantedName_.isEmpty() ? variable_->currentText() : wantedName_;
    allLanes_->setChecked(allLanes_->isChecked() && sides_.size() > 1);
    const QList<PastIndex::Change> own = index_.changesOf(name, position_.current);
    QList<QList<PastIndex::Change>> lanes{own};
    QStringList headers{tr("Line"), name};
    qsizetype marked = 0;
    if (allLanes_->isChecked()) {
        lanes.clear();
        headers = {tr("Change")};
    }
    for (const PastIndex& lane : allLanes_->isChecked() ? sides_ : QList<PastIndex>()) {
        if (lane.past().thread == index_.past().thread)
            marked = lanes.size();
        headers << QString::number(lanes.size());
        lanes << lane.changesIn(index_.siteOf(position_.current).function, name, lane.end());
    }
    QList<QList<double>> series;
    qsizetype rows = 0;
    for (const QList<PastIndex::Change>& changes : std::as_const(lanes)) {
        rows = std::max(rows, changes.size());
        series.emplace_back();
        for (const PastIndex::Change& change : changes)
            series.last() << change.value.number();
    }
    plot_->present(series, marked);
    listedStatements_.clear();
    for (const PastIndex::Change& change : lanes.value(marked))
        listedStatements_ << change.statement;
    rows_->reset(headers, rows, [lanes, index = index_](int row, int column, int role) -> QVariant {
        if (role != Qt::DisplayRole)
            return {};
        if (column == 0)
            return lanes.size() > 1 ? row + 1 : index.siteOf(lanes[0][row].statement).place.line;
        return row < lanes[column - 1].size() ? lanes[column - 1][row].value.text() : QString();
    });
    ColumnWidths::of(table_->horizontalHeader()).fitContents();
    summary_->setText(
        rows == 0
            ? tr("The record has no values of %1. It holds the local numbers and pointers of this "
                 "function, the members of its small structures, and the elements of its arrays that you ask for.")
                  .arg(name)
        : lanes.size() > 1 ? tr("Each lane's values, up to its end.")
                           : tr("Each value that it has had, and the line that gave it."));
}

void PastPane::compare() {
    const std::optional<Dim3> thread = Dim3::parse(otherThread_->text());
    const std::optional<Dim3> block = otherBlock_->text().trimmed().isEmpty()
                                          ? session().selection().focus.gpu.value_or(GpuThread{}).block
                                          : Dim3::parse(otherBlock_->text());
    if (!thread || !block)
        return emit workspace().problem(
            tr("Give a thread and a block as one to three numbers with commas between them."));
    withRecord([] {}, {.other = GpuThread{-1, *block, *thread}});
}

void PastPane::presentComparison() {
    listedStatements_.clear();
    if (sides_.size() != 1) {
        rows_->reset({}, 0, {});
        return summary_->setText(tr("Type a thread, and press Enter."));
    }
    const PastIndex& other = sides_[0];
    const Parting parting = partingOf(index_, other);
    const auto lineAt = [](const PastIndex& index, qint64 statement) {
        return index.has(statement) ? tr("goes to line %1").arg(index.siteOf(statement).place.line) : tr("ends");
    };
    const auto lineBefore = [this](qint64 statement) {
        const qint64 previous = index_.has(statement) ? index_.previousOf(statement) : PastIndex::none;
        const qint64 cause = previous != PastIndex::none ? previous : statement - 1;
        listedStatements_ << cause;
        return index_.has(cause) ? QString::number(index_.siteOf(cause).place.line) : QString();
    };
    QList<QStringList> cells;
    for (const auto& [statement, name] : parting.values)
        cells << QStringList{lineBefore(statement), name, index_.valueAt(statement, name).value().text(),
                             other.valueAt(statement, name).value().text()};
    if (parting.path != PastIndex::none)
        cells << QStringList{lineBefore(parting.path), tr("the path"), lineAt(index_, parting.path),
                             lineAt(other, parting.path)};
    const auto nameOf = [](const PastIndex& index) {
        return index.past().thread.block.toString() + ' ' + index.past().thread.thread.toString();
    };
    rows_->reset(
        {tr("After line"), tr("First differs"), nameOf(index_), nameOf(other)}, cells.size(),
        [cells](int row, int column, int role) { return role == Qt::DisplayRole ? cells[row][column] : QVariant(); });
    ColumnWidths::of(table_->horizontalHeader()).fitContents();
    summary_->setText(parting.path == PastIndex::none ? tr("Both threads take the same path.")
                                                      : tr("The values are compared until the paths part."));
}

void PastPane::showMomentOf(const QModelIndex& row) {
    if (!row.isValid() || !session().isStopped())
        return;
    const qint64 statement = lines_->statementOf(row);
    if (statement == index_.startOfLine(position_.current))
        return emit workspace().pastShown({}, {});
    QList<Variable> values;
    for (const PastIndex::Value& value : index_.valuesAt(statement))
        values << Variable{value.form.name, value.form.name, {}, value.text()};
    emit workspace().pastShown(workspace().sourcePlaceOf(index_.siteOf(statement).place), values);
}

void PastPane::goTo(qint64 statement) {
    session().resume({.motion = Motion::ToStatement, .statement = statement});
}

void PastPane::goToOriginOf(const QString& name) {
    qint64 statement = position_.current;
    for (int frame = session().selection().focus.frame; frame > 0 && !index_.valueAt(statement, name); --frame)
        if (index_.callerOf(statement) != PastIndex::none)
            statement = index_.callerOf(statement);
    // What is no local number is in memory.
    if (!index_.valueAt(statement, name))
        return emit workspace().writerWanted({name});
    const qint64 assignment = index_.lastAssignmentOf(name, statement);
    if (assignment == PastIndex::none)
        return emit workspace().problem(index_.first() > 0
                                            ? tr("%1 has not changed in the part that is recorded.").arg(name)
                                            : tr("%1 is an argument of the launch.").arg(name));
    const QList<GpuCell> loads = index_.loadsOf(assignment);
    pending_ = [this, loads] { emit workspace().loadsFound(loads); };
    goTo(assignment);
}

QString PastPane::sourceLineAt(const Place& place) {
    if (!sources_.contains(place.file)) {
        sources_[place.file] = {};
        workspace().readSource(workspace().sourcePlaceOf(place).file, this,
                               [this, place](const Result<SourceText>& source) {
                                   sources_[place.file] = source.valueOr({}).lines;
                                   tree_->viewport()->update();
                               });
    }
    return sources_[place.file].value(place.line - 1);
}

} // namespace warplight
