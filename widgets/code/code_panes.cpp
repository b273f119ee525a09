#include "widgets/code/code_panes.h"

#include "widgets/common/column_widths.h"
#include "widgets/common/theme.h"
#include "widgets/source/syntax.h"
#include <QPushButton>
#include <QScrollBar>
#include <QTextBlock>

namespace warplight {

RegistersPane::RegistersPane(Workspace& workspace) : Pane(workspace) {
    styleAsList(view_, tr("Registers"));
    view_->setModel(model_);
    theme::useCodeFont(view_);
    view_->setItemDelegate(new LaneMaskDelegate(this));
    setContents(view_);
}

void RegistersPane::refresh() {
    load(RegistersRequest{}, [this](const Registers& registers) {
        if (std::exchange(stopCount_, session().stopCount()) != session().stopCount())
            earlierValues_ = values_;
        if (std::exchange(focus_, session().selection().focus) != session().selection().focus)
            earlierValues_.clear();
        for (const Register& item : registers.items)
            values_[item.name] = item.value;
        const auto cell = [registers, earlier = earlierValues_](int row, int column, int role) -> QVariant {
            const Register& item = registers.items[row];
            if (role == LaneMaskRole && column == 2 && item.lanes)
                return LaneMaskDelegate::maskOf(*item.lanes, registers.liveLanes);
            const bool changed = earlier.value(item.name, item.value) != item.value;
            if (role == Qt::ForegroundRole && changed)
                return theme::changed();
            if (role == Qt::FontRole && changed) {
                QFont bold = theme::codeFont();
                bold.setBold(true);
                return bold;
            }
            return role == Qt::DisplayRole
                       ? QStringList{item.name, item.value, laneList(item.lanes.value_or(0))}[column]
                       : QVariant();
        };
        const int scroll = view_->verticalScrollBar()->value();
        model_->reset(QStringList{tr("Register"), tr("Value"), tr("True in lanes")}.first(focus_.gpu ? 3 : 2),
                      registers.items.size(), cell);
        const int digit = view_->fontMetrics().horizontalAdvance('0');
        ColumnWidths::of(view_->header()).propose({digit * 10, digit * 24});
        view_->doItemsLayout();
        view_->verticalScrollBar()->setValue(scroll);
    });
}

DisassemblyPane::DisassemblyPane(Workspace& workspace)
    : Pane(workspace), highlighter_(new KSyntaxHighlighting::SyntaxHighlighter(text_->document())) {
    language_->addItems({tr("Machine code (SASS or host)"), tr("PTX")});
    language_->setAccessibleName(tr("Language"));
    auto* step = new QPushButton(tr("Step Instruction"));
    QHBoxLayout* bar = addBar();
    bar->addWidget(language_);
    bar->addWidget(step);
    bar->addStretch();
    text_->setAccessibleName(tr("Disassembly"));
    text_->setReadOnly(true);
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    text_->setFrameShape(QFrame::NoFrame);
    theme::useCodeFont(text_);
    setContents(text_);
    connect(language_, &QComboBox::currentIndexChanged, this, &DisassemblyPane::invalidate);
    connect(step, &QPushButton::clicked, this, [this] { session().resume(Motion::Instruction); });
    connect(&session(), &Session::stateChanged, step, [this, step] { step->setVisible(session().isLive()); });
}

void DisassemblyPane::refresh() {
    load(ListingRequest{language_->currentIndex() == 1}, [this](const Listing& listing) {
        workspace().readSource(session().selection().frame.place.file, this,
                               [this, listing, turn = ++turn_](const Result<SourceText>& source) {
                                   if (turn == turn_)
                                       present(listing, source ? source->lines : QStringList());
                               });
    });
}

void DisassemblyPane::changeEvent(QEvent* event) {
    Pane::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && session().isStopped())
        invalidate();
}

void DisassemblyPane::present(const Listing& listing, const QStringList& sourceLines) {
    // A function can have a million instructions, and only those near the current one matter.
    constexpr qsizetype reach = 400;
    const Selection& selection = session().selection();
    const Frame& frame = selection.frame;
    const auto isCurrent = [&](const Instruction& each) {
        return each.address ? each.address == frame.pc
                            : each.place.line == frame.place.line && each.place.file == frame.place.file;
    };
    const qsizetype current = std::ranges::find_if(listing.instructions, isCurrent) - listing.instructions.begin();
    const qsizetype first = current == listing.instructions.size() ? 0 : std::max<qsizetype>(0, current - reach);
    QStringList lines;
    QList<qsizetype> marked;
    Place place;
    for (const Instruction& each : listing.instructions.mid(first, 2 * reach)) {
        if (std::exchange(place, each.place) != each.place && place.line > 0) {
            QString source = place.file == frame.place.file ? sourceLines.value(place.line - 1).trimmed() : QString();
            lines << (each.address ? "/* %1  %2 */" : QString("// %1  %2"))
                         .arg(place.toString(), source.replace("*/", "* /"));
        }
        if (isCurrent(each))
            marked << lines.size();
        lines << (isCurrent(each) ? "▶ " : "  ") + (each.address ? hexAddress(each.address) + "  " : QString()) +
                     each.text;
    }
    text_->clear();
    highlighter_->setTheme(syntaxTheme());
    highlighter_->setDefinition(syntaxRepository().definitionForName(language_->currentIndex() == 1 ? "PTX"
                                                                     : selection.focus.gpu          ? "CUDA SASS"
                                                                                                    : "GNU Assembler"));
    text_->setPlainText(lines.join('\n'));
    QList<QTextEdit::ExtraSelection> bars;
    for (const qsizetype line : marked)
        bars << lineBar(text_->document()->findBlockByNumber(int(line)), theme::focusMark());
    text_->setExtraSelections(bars);
    text_->setTextCursor(QTextCursor(text_->document()->findBlockByNumber(int(marked.value(0)))));
    text_->centerCursor();
}

} // namespace warplight
