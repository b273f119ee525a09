<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de_DE">
<context>
    <name>warplight::AllocationsPane</name>
    <message>
        <source>No GPU memory has been allocated.</source>
        <translation>Es wurde kein GPU-Speicher angelegt.</translation>
    </message>
    <message>
        <source>pitch %1</source>
        <translation>Pitch %1</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>ja</translation>
    </message>
    <message>
        <source>Address (%1 of %2)</source>
        <translation>Adresse (%1 von %2)</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>Adresse</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>Bytes</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>Angelegt</translation>
    </message>
    <message>
        <source>Freed</source>
        <translation>Freigegeben</translation>
    </message>
    <message>
        <source>Allocations</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>One row for each line that has live buffers, and not one for each buffer</source>
        <translation>Eine Zeile je Quellzeile mit belegten Puffern statt einer je Puffer</translation>
    </message>
    <message>
        <source>%1 live after launch %L2</source>
        <translation>%1 belegt nach Start %L2</translation>
    </message>
    <message>
        <source>All GPU memory has been freed.</source>
        <translation>Der gesamte GPU-Speicher wurde freigegeben.</translation>
    </message>
    <message>
        <source>Since launch %L1</source>
        <translation>Seit Start %L1</translation>
    </message>
    <message>
        <source>Only a run with checks follows the uses of buffers.</source>
        <translation>Nur ein Lauf mit Prüfungen verfolgt die Verwendung von Puffern.</translation>
    </message>
    <message>
        <source>never</source>
        <translation>nie</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>unbekannt</translation>
    </message>
    <message>
        <source>before any launch</source>
        <translation>vor dem ersten Start</translation>
    </message>
    <message>
        <source>launch %L1</source>
        <translation>Start %L1</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>Stelle</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Growth</source>
        <translation>Zuwachs</translation>
    </message>
    <message>
        <source>Last use</source>
        <translation>Zuletzt verwendet</translation>
    </message>
    <message>
        <source>Group by place</source>
        <translation>Nach Stelle gruppieren</translation>
    </message>
    <message>
        <source>Runs the program again, to find the last write to an element of this buffer</source>
        <translation>Führt das Programm erneut aus, um den letzten Schreibzugriff auf ein Element dieses Puffers zu finden</translation>
    </message>
    <message>
        <source>Choose a buffer first.</source>
        <translation>Wählen Sie zuerst einen Puffer.</translation>
    </message>
    <message>
        <source>Who Wrote…</source>
        <translation>Wer schrieb…</translation>
    </message>
</context>
<context>
    <name>warplight::AttachDialog</name>
    <message>
        <source>Attach to a Process</source>
        <translation>An einen Prozess anhängen</translation>
    </message>
    <message>
        <source>Attach to a Process on %1</source>
        <translation>An einen Prozess auf %1 anhängen</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>Prozesse</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>Attach</source>
        <translation>Anhängen</translation>
    </message>
    <message>
        <source>Refresh</source>
        <translation>Aktualisieren</translation>
    </message>
    <message>
        <source>Or wait for a new process named…</source>
        <translation>Oder auf einen neuen Prozess warten namens…</translation>
    </message>
    <message>
        <source>Wait and Attach</source>
        <translation>Warten und anhängen</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>standby</source>
        <translation>Bereitschaft</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>ja</translation>
    </message>
    <message>
        <source>PID</source>
        <translation>PID</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>CUDA</source>
        <translation>CUDA</translation>
    </message>
    <message>
        <source>GPU memory</source>
        <translation>GPU-Speicher</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Gestartet</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>Befehl</translation>
    </message>
    <message>
        <source>Attaching</source>
        <translation>Anhängen</translation>
    </message>
    <message>
        <source>Choose a process first.</source>
        <translation>Wählen Sie zuerst einen Prozess.</translation>
    </message>
</context>
<context>
    <name>warplight::Backend</name>
    <message>
        <source>This stops in the kernel&apos;s first launch. Launches are counted only with the agent, and not in graphs.</source>
        <translation>Es wird im ersten Start des Kernels angehalten. Starts werden nur mit dem Agenten gezählt, und nicht in Graphen.</translation>
    </message>
    <message>
        <source>The program could not be started: %1</source>
        <translation>Das Programm ließ sich nicht starten: %1</translation>
    </message>
    <message>
        <source>The console takes commands of one line. Put longer ones in a file, and “source” it.</source>
        <translation>Die Konsole nimmt einzeilige Befehle an. Schreiben Sie längere in eine Datei und laden Sie diese mit „source“.</translation>
    </message>
    <message>
        <source>Ended from the console</source>
        <translation>Über die Konsole beendet</translation>
    </message>
    <message>
        <source>Launched from</source>
        <translation>Gestartet von</translation>
    </message>
    <message>
        <source>Probably launched from</source>
        <translation>Vermutlich gestartet von</translation>
    </message>
    <message>
        <source>No kernel is running, so there is nothing on the GPU to dump.</source>
        <translation>Es läuft kein Kernel, daher gibt es auf der GPU nichts zu sichern.</translation>
    </message>
    <message>
        <source>Cannot write to %1: %2.</source>
        <translation>In %1 kann nicht geschrieben werden: %2.</translation>
    </message>
    <message>
        <source>The dump was not written: %1</source>
        <translation>Das Speicherabbild wurde nicht geschrieben: %1</translation>
    </message>
    <message>
        <source>Starting the debugger</source>
        <translation>Der Debugger wird gestartet</translation>
    </message>
    <message>
        <source>Checks need cuda-gdb and the agent. Install the one, and do not switch the other off.</source>
        <translation>Prüfungen brauchen cuda-gdb und den Agenten. Installieren Sie das eine, und schalten Sie den anderen nicht aus.</translation>
    </message>
    <message>
        <source>Finding a writer needs cuda-gdb and the agent.</source>
        <translation>Die Suche nach einem Schreiber braucht cuda-gdb und den Agenten.</translation>
    </message>
</context>
<context>
    <name>warplight::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>warplight::BreakpointDialog</name>
    <message>
        <source>Edit Breakpoint</source>
        <translation>Haltepunkt bearbeiten</translation>
    </message>
    <message>
        <source>New Breakpoint</source>
        <translation>Neuer Haltepunkt</translation>
    </message>
    <message>
        <source>At a line or function</source>
        <translation>An einer Zeile oder Funktion</translation>
    </message>
    <message>
        <source>&amp;Stop:</source>
        <translation>&amp;Anhalten:</translation>
    </message>
    <message>
        <source>&amp;Where:</source>
        <translation>&amp;Wo:</translation>
    </message>
    <message>
        <source>kernel.cu:31, a function, or a variable</source>
        <translation>kernel.cu:31, eine Funktion oder eine Variable</translation>
    </message>
    <message>
        <source>&amp;Condition:</source>
        <translation>Be&amp;dingung:</translation>
    </message>
    <message>
        <source>row == 1000 &amp;&amp; isnan(sum)</source>
        <translation>row == 1000 &amp;&amp; isnan(sum)</translation>
    </message>
    <message>
        <source>Only in &amp;block:</source>
        <translation>Nur in &amp;Block:</translation>
    </message>
    <message>
        <source>x, y, z</source>
        <translation>x, y, z</translation>
    </message>
    <message>
        <source>Only in &amp;thread:</source>
        <translation>Nur in &amp;Thread:</translation>
    </message>
    <message>
        <source>Every launch</source>
        <translation>Jeder Start</translation>
    </message>
    <message>
        <source>Only in &amp;launch:</source>
        <translation>Nur in &amp;Start:</translation>
    </message>
    <message>
        <source>From &amp;hit number:</source>
        <translation>Ab T&amp;reffer Nummer:</translation>
    </message>
    <message>
        <source>“%1” is not one to three numbers with commas between them.</source>
        <translation>„%1“ sind nicht ein bis drei durch Kommas getrennte Zahlen.</translation>
    </message>
    <message>
        <source>Every process</source>
        <translation>Jeder Prozess</translation>
    </message>
    <message>
        <source>Only in &amp;rank:</source>
        <translation>Nur in &amp;Rang:</translation>
    </message>
    <message>
        <source>Lo&amp;g instead of stopping:</source>
        <translation>&amp;Protokollieren statt anhalten:</translation>
    </message>
    <message>
        <source>step; residual</source>
        <translation>step; residual</translation>
    </message>
    <message>
        <source>When a value is written</source>
        <translation>Wenn ein Wert geschrieben wird</translation>
    </message>
    <message>
        <source>When a value on the GPU is read</source>
        <translation>Wenn ein Wert auf der GPU gelesen wird</translation>
    </message>
</context>
<context>
    <name>warplight::BreakpointTable</name>
    <message>
        <source>Pending: its code has not been loaded yet.</source>
        <translation>Ausstehend: Sein Code ist noch nicht geladen.</translation>
    </message>
    <message>
        <source>The condition names something that is not in scope there.</source>
        <translation>Die Bedingung nennt etwas, das dort nicht sichtbar ist.</translation>
    </message>
    <message>
        <source>Only GPU memory can be watched for reads.</source>
        <translation>Nur GPU-Speicher lässt sich auf Lesezugriffe überwachen.</translation>
    </message>
    <message>
        <source>Python has not run this line, and a kernel cannot have this condition. %1</source>
        <translation>Python hat diese Zeile nicht ausgeführt, und ein Kernel kann diese Bedingung nicht haben. %1</translation>
    </message>
</context>
<context>
    <name>warplight::BreakpointsPane</name>
    <message>
        <source>Breakpoints</source>
        <translation>Haltepunkte</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>Wo</translation>
    </message>
    <message>
        <source>Hits</source>
        <translation>Treffer</translation>
    </message>
    <message>
        <source>Condition</source>
        <translation>Bedingung</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>&amp;New…</source>
        <translation>&amp;Neu…</translation>
    </message>
    <message>
        <source>&amp;Edit…</source>
        <translation>&amp;Bearbeiten…</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>&amp;Löschen</translation>
    </message>
    <message>
        <source>block %1</source>
        <translation>Block %1</translation>
    </message>
    <message>
        <source>thread %1</source>
        <translation>Thread %1</translation>
    </message>
    <message>
        <source>launch %1</source>
        <translation>Start %1</translation>
    </message>
    <message>
        <source>from hit %1</source>
        <translation>ab Treffer %1</translation>
    </message>
    <message>
        <source>%1 changes</source>
        <translation>%1 ändert sich</translation>
    </message>
    <message>
        <source>Click beside a line, or press F9, to set a breakpoint.</source>
        <translation>Klicken Sie neben eine Zeile oder drücken Sie F9, um einen Haltepunkt zu setzen.</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>Rang %1</translation>
    </message>
    <message>
        <source>In the Console, it is number %1.</source>
        <translation>In der Konsole hat er die Nummer %1.</translation>
    </message>
    <message>
        <source>logs %1</source>
        <translation>protokolliert %1</translation>
    </message>
    <message>
        <source>%1 is read</source>
        <translation>%1 wird gelesen</translation>
    </message>
    <message>
        <source>%1 is written</source>
        <translation>%1 wird geschrieben</translation>
    </message>
</context>
<context>
    <name>warplight::BufferLoader</name>
    <message>
        <source>A shape or its strides are one or two numbers. For a slice of a 3D buffer, add its offset to the pointer.</source>
        <translation>Form und Schrittweiten sind eine oder zwei Zahlen. Für eine Ebene eines 3D-Puffers addieren Sie ihren Versatz zum Zeiger.</translation>
    </message>
    <message>
        <source>%1 is shown as bytes.</source>
        <translation>%1 wird als Bytes angezeigt.</translation>
    </message>
    <message>
        <source>Its length is unknown: give a shape.</source>
        <translation>Die Länge ist unbekannt: Geben Sie eine Form an.</translation>
    </message>
    <message>
        <source>Sizes and strides must be from 1 to 2^40, and a row at most %1 elements.</source>
        <translation>Größen und Schrittweiten müssen zwischen 1 und 2^40 liegen, und eine Zeile darf höchstens %1 Elemente haben.</translation>
    </message>
    <message>
        <source>With these strides, one row spans more than a page of %1 MiB, or the buffer more than any memory.</source>
        <translation>Mit diesen Schrittweiten ist eine Zeile größer als eine Seite von %1 MiB oder der Puffer größer als jeder Speicher.</translation>
    </message>
    <message>
        <source>Readable memory ends after %1 bytes.</source>
        <translation>Der lesbare Speicher endet nach %1 Bytes.</translation>
    </message>
    <message>
        <source>Shown to the end of its allocation.</source>
        <translation>Bis zum Ende des angelegten Speichers gezeigt.</translation>
    </message>
    <message>
        <source>This tensor is not contiguous, so its elements cannot be split or joined.</source>
        <translation>Dieser Tensor liegt nicht zusammenhängend im Speicher, daher lassen sich seine Elemente nicht teilen oder verbinden.</translation>
    </message>
    <message>
        <source>Shown in the reference&apos;s shape.</source>
        <translation>In der Form der Referenz angezeigt.</translation>
    </message>
    <message>
        <source>The reference has %1 elements, and the buffer %2. Give both the same shape.</source>
        <translation>Die Referenz hat %1 Elemente, der Puffer %2. Geben Sie beiden dieselbe Form.</translation>
    </message>
</context>
<context>
    <name>warplight::BufferPane</name>
    <message>
        <source>Cancelled. Press Enter in a field to read it again.</source>
        <translation>Abgebrochen. Drücken Sie in einem Feld die Eingabetaste, um erneut zu lesen.</translation>
    </message>
    <message>
        <source>Pointer or array</source>
        <translation>Zeiger oder Array</translation>
    </message>
    <message>
        <source>In global, shared, local, constant or host memory</source>
        <translation>Im globalen, gemeinsamen, lokalen, konstanten oder Host-Speicher</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>Form</translation>
    </message>
    <message>
        <source>A length such as “n”, or rows and columns such as “height, width”</source>
        <translation>Eine Länge wie „n“ oder Zeilen und Spalten wie „height, width“</translation>
    </message>
    <message>
        <source>Strides</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>In elements: from row to row, and optionally from column to column</source>
        <translation>In Elementen: von Zeile zu Zeile und wahlweise von Spalte zu Spalte</translation>
    </message>
    <message>
        <source>As declared</source>
        <translation>Wie deklariert</translation>
    </message>
    <message>
        <source>Element type</source>
        <translation>Elementtyp</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>Heatmap</translation>
    </message>
    <message>
        <source>Plot</source>
        <translation>Diagramm</translation>
    </message>
    <message>
        <source>Hex</source>
        <translation>Hex</translation>
    </message>
    <message>
        <source>View</source>
        <translation>Ansicht</translation>
    </message>
    <message>
        <source>Buffer</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>Page </source>
        <translation>Seite </translation>
    </message>
    <message>
        <source>Export This Page</source>
        <translation>Diese Seite exportieren</translation>
    </message>
    <message>
        <source>Export Buffer</source>
        <translation>Puffer exportieren</translation>
    </message>
    <message>
        <source>What did this launch change? Marks what differs from before the last launch with a breakpoint, and not from the last stop.</source>
        <translation>Was hat dieser Start geändert? Markiert Unterschiede zum Stand vor dem letzten Start mit Haltepunkt statt zum letzten Halt.</translation>
    </message>
    <message>
        <source>Type a pointer or an array, or right-click one and choose View as Buffer.</source>
        <translation>Geben Sie einen Zeiger oder ein Array ein, oder wählen Sie in dessen Kontextmenü „Als Puffer anzeigen“.</translation>
    </message>
    <message>
        <source>host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>global</source>
        <translation>global</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>shared</source>
        <translation>gemeinsam</translation>
    </message>
    <message>
        <source>local</source>
        <translation>lokal</translation>
    </message>
    <message>
        <source>constant</source>
        <translation>konstant</translation>
    </message>
    <message>
        <source>%1×%2 %3 in %4 memory</source>
        <translation>%1×%2 %3, Speicher: %4</translation>
    </message>
    <message>
        <source>min %1, max %2, mean %3</source>
        <translation>Min. %1, Max. %2, Mittel %3</translation>
    </message>
    <message>
        <source>%1 NaN</source>
        <translation>%1 NaN</translation>
    </message>
    <message>
        <source>%1 changed</source>
        <translation>%1 geändert</translation>
    </message>
    <message>
        <source> of %1</source>
        <translation> von %1</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>First NaN</source>
        <translation>Erstes NaN</translation>
    </message>
    <message>
        <source>Since launch</source>
        <translation>Seit Start</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>Export to NumPy (.npy)…</source>
        <translation>Nach NumPy (.npy) exportieren…</translation>
    </message>
    <message>
        <source>Export to CSV…</source>
        <translation>Als CSV exportieren…</translation>
    </message>
    <message>
        <source>Compare with a File…</source>
        <translation>Mit einer Datei vergleichen…</translation>
    </message>
    <message>
        <source>element %1 of %2</source>
        <translation>Element %1 von %2</translation>
    </message>
    <message>
        <source>Who Wr&amp;ote This?</source>
        <translation>Wer hat das &amp;geschrieben?</translation>
    </message>
    <message>
        <source>Break When It Is Wr&amp;itten</source>
        <translation>Beim &amp;Schreiben anhalten</translation>
    </message>
    <message>
        <source>Break When It Is &amp;Read</source>
        <translation>Beim &amp;Lesen anhalten</translation>
    </message>
    <message>
        <source>Compare with Another Buffer…</source>
        <translation>Mit einem anderen Puffer vergleichen…</translation>
    </message>
</context>
<context>
    <name>warplight::BuildPane</name>
    <message>
        <source>Build output</source>
        <translation>Build-Ausgabe</translation>
    </message>
    <message>
        <source>File → Open a CMake Build sets up a build before each launch.</source>
        <translation>Datei → CMake-Build öffnen richtet einen Build vor jedem Start ein.</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>Abgebrochen.</translation>
    </message>
    <message>
        <source>Cannot run %1: %2.</source>
        <translation>%1 kann nicht ausgeführt werden: %2.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>warplight::CauseSearch</name>
    <message>
        <source>A second run has ended before it came to that launch (%1).</source>
        <translation>Ein zweiter Lauf endete, bevor er zu diesem Start kam (%1).</translation>
    </message>
    <message>
        <source>If two runs do not fit on this machine, stop this one and search again.</source>
        <translation>Wenn zwei Läufe nicht auf diesen Rechner passen, beenden Sie diesen und suchen Sie erneut.</translation>
    </message>
    <message>
        <source>This is for a kernel&apos;s fault, failed assertion or finding, in a program that has the agent.</source>
        <translation>Das ist für einen Fehler, eine fehlgeschlagene Zusicherung oder einen Befund eines Kernels, in einem Programm mit dem Agenten.</translation>
    </message>
</context>
<context>
    <name>warplight::ChangesPane</name>
    <message>
        <source>Buffers</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>The edit has changed the results of %1.</source>
        <translation>Die Änderung hat die Ergebnisse von %1 verändert.</translation>
    </message>
    <message>
        <source>The edit has changed no result of %1.</source>
        <translation>Die Änderung hat kein Ergebnis von %1 verändert.</translation>
    </message>
    <message>
        <source>Optimised, %1 gives other results than with -G.</source>
        <translation>Optimiert liefert %1 andere Ergebnisse als mit -G.</translation>
    </message>
    <message>
        <source>Optimised, %1 gives the same results as with -G, but for rounding.</source>
        <translation>Optimiert liefert %1 bis auf Rundung dieselben Ergebnisse wie mit -G.</translation>
    </message>
    <message>
        <source>Double-click a cell to stop where it is written.</source>
        <translation>Ein Doppelklick auf eine Zelle hält dort an, wo sie geschrieben wird.</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>Buffer</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>Differ</source>
        <translation>Abweichend</translation>
    </message>
    <message>
        <source>Largest</source>
        <translation>Größte</translation>
    </message>
    <message>
        <source>Relative</source>
        <translation>Relativ</translation>
    </message>
    <message>
        <source>NaNs</source>
        <translation>NaNs</translation>
    </message>
    <message>
        <source>Rounding</source>
        <translation>Rundung</translation>
    </message>
    <message>
        <source>The program has left that launch.</source>
        <translation>Das Programm hat diesen Start verlassen.</translation>
    </message>
    <message>
        <source>element %1 of %2</source>
        <translation>Element %1 von %2</translation>
    </message>
    <message>
        <source>Rebuild and Replay, Compare with the Other Build, and Compare Runs show here what differs in a launch&apos;s results.</source>
        <translation>„Neu übersetzen und wiederholen“, „Mit dem anderen Build vergleichen“ und „Läufe vergleichen“ zeigen hier, was sich in den Ergebnissen eines Starts unterscheidet.</translation>
    </message>
    <message>
        <source>Index</source>
        <translation>Index</translation>
    </message>
    <message>
        <source>First run</source>
        <translation>Erster Lauf</translation>
    </message>
    <message>
        <source>Second run</source>
        <translation>Zweiter Lauf</translation>
    </message>
    <message>
        <source>Elements that differ</source>
        <translation>Abweichende Elemente</translation>
    </message>
</context>
<context>
    <name>warplight::Channel</name>
    <message>
        <source>Nothing has come from the other side for %1 seconds.</source>
        <translation>Von der Gegenseite kam seit %1 Sekunden nichts.</translation>
    </message>
    <message>
        <source>More than %1 KiB came before the monitor&apos;s greeting.</source>
        <translation>Vor der Begrüßung des Monitors kamen mehr als %1 KiB.</translation>
    </message>
    <message>
        <source>The command gives the monitor a terminal, which garbles its data. Leave out -t or --pty.</source>
        <translation>Der Befehl gibt dem Monitor ein Terminal, das seine Daten verfälscht. Lassen Sie -t oder --pty weg.</translation>
    </message>
    <message>
        <source>The other side sent a message of more than %1 MiB.</source>
        <translation>Die Gegenseite hat eine Nachricht von mehr als %1 MiB gesendet.</translation>
    </message>
    <message>
        <source>The other side sent a malformed message.</source>
        <translation>Die Gegenseite hat eine fehlerhafte Nachricht gesendet.</translation>
    </message>
    <message>
        <source>The other side is of build %1, and this side of build %2.</source>
        <translation>Die Gegenseite hat den Build %1, diese Seite den Build %2.</translation>
    </message>
</context>
<context>
    <name>warplight::ChecksDialog</name>
    <message>
        <source>Checks</source>
        <translation>Prüfungen</translation>
    </message>
    <message>
        <source>All. Or some, such as softmax*; layerNorm</source>
        <translation>Alle. Oder einige, etwa softmax*; layerNorm</translation>
    </message>
    <message>
        <source>&amp;Kernels:</source>
        <translation>&amp;Kernel:</translation>
    </message>
    <message>
        <source>FILE:LINE, one on each line</source>
        <translation>DATEI:ZEILE, eine je Zeile</translation>
    </message>
    <message>
        <source>&amp;Ignored lines:</source>
        <translation>&amp;Ignorierte Zeilen:</translation>
    </message>
</context>
<context>
    <name>warplight::Commands</name>
    <message>
        <source>Nothing is being debugged.</source>
        <translation>Es wird nichts debuggt.</translation>
    </message>
    <message>
        <source>No process is attached. Stop ends a program that Warplight launched.</source>
        <translation>Es ist kein Prozess angehängt. „Beenden“ beendet ein von Warplight gestartetes Programm.</translation>
    </message>
    <message>
        <source>No process has been attached yet.</source>
        <translation>Es war noch kein Prozess angehängt.</translation>
    </message>
    <message>
        <source>A core dump cannot run.</source>
        <translation>Ein Speicherabbild kann nicht laufen.</translation>
    </message>
    <message>
        <source>The program is running. Pause it first.</source>
        <translation>Das Programm läuft. Halten Sie es zuerst an.</translation>
    </message>
    <message>
        <source>The program is not running.</source>
        <translation>Das Programm läuft nicht.</translation>
    </message>
    <message>
        <source>The focus is on a host thread.</source>
        <translation>Der Fokus liegt auf einem Host-Thread.</translation>
    </message>
    <message>
        <source>No source file is open.</source>
        <translation>Es ist keine Quelldatei geöffnet.</translation>
    </message>
    <message>
        <source>&amp;Start</source>
        <translation>&amp;Starten</translation>
    </message>
    <message>
        <source>&amp;Continue</source>
        <translation>&amp;Weiter</translation>
    </message>
    <message>
        <source>De&amp;tach</source>
        <translation>&amp;Trennen</translation>
    </message>
    <message>
        <source>S&amp;top</source>
        <translation>Been&amp;den</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>This run has no debugger. It can only be stopped.</source>
        <translation>Dieser Lauf hat keinen Debugger. Er lässt sich nur beenden.</translation>
    </message>
    <message>
        <source>This works only in host code.</source>
        <translation>Das geht nur in Host-Code.</translation>
    </message>
    <message>
        <source>No edited code is running.</source>
        <translation>Es läuft kein geänderter Code.</translation>
    </message>
    <message>
        <source>This works only for files of this machine.</source>
        <translation>Das geht nur mit Dateien dieses Rechners.</translation>
    </message>
</context>
<context>
    <name>warplight::CompareBar</name>
    <message>
        <source>Relative:</source>
        <translation>Relativ:</translation>
    </message>
    <message>
        <source>Absolute:</source>
        <translation>Absolut:</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Ends the comparison</source>
        <translation>Beendet den Vergleich</translation>
    </message>
    <message>
        <source>Compare with a File</source>
        <translation>Mit einer Datei vergleichen</translation>
    </message>
    <message>
        <source>NumPy arrays (*.npy);;All files (*)</source>
        <translation>NumPy-Arrays (*.npy);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Not compared with %1 yet.</source>
        <translation>Noch nicht mit %1 verglichen.</translation>
    </message>
    <message>
        <source>Only this page is compared.</source>
        <translation>Nur diese Seite wird verglichen.</translation>
    </message>
    <message>
        <source>All %L1 elements agree with %2.</source>
        <translation>Alle %L1 Elemente stimmen mit %2 überein.</translation>
    </message>
    <message>
        <source>%L1 of %L2 elements disagree with %3.</source>
        <translation>%L1 von %L2 Elementen weichen von %3 ab.</translation>
    </message>
    <message>
        <source>Unequal, but within the tolerance: %L1.</source>
        <translation>Ungleich, aber innerhalb der Toleranz: %L1.</translation>
    </message>
    <message>
        <source>The largest difference is %1.</source>
        <translation>Der größte Unterschied ist %1.</translation>
    </message>
    <message>
        <source>The largest relative one is %1.</source>
        <translation>Der größte relative ist %1.</translation>
    </message>
    <message>
        <source>No element disagrees.</source>
        <translation>Kein Element weicht ab.</translation>
    </message>
    <message>
        <source>Go to the Worst</source>
        <translation>Zum größten</translation>
    </message>
    <message>
        <source>Two values agree if they differ by no more than absolute + relative × the reference&apos;s value.</source>
        <translation>Zwei Werte stimmen überein, wenn sie um höchstens absolut + relativ × Wert der Referenz abweichen.</translation>
    </message>
    <message>
        <source>Compare with Another Buffer</source>
        <translation>Mit einem anderen Puffer vergleichen</translation>
    </message>
    <message>
        <source>A tensor, an array or a pointer with the same shape:</source>
        <translation>Ein Tensor, ein Array oder ein Zeiger mit derselben Form:</translation>
    </message>
    <message>
        <source>NaNs: %L1 here, and %L2 in the reference.</source>
        <translation>NaNs: %L1 hier und %L2 in der Referenz.</translation>
    </message>
</context>
<context>
    <name>warplight::Connection</name>
    <message>
        <source>Cannot start the debugger %1: %2.</source>
        <translation>Der Debugger %1 kann nicht gestartet werden: %2.</translation>
    </message>
    <message>
        <source>The debugger died (%1).</source>
        <translation>Der Debugger ist abgestürzt (%1).</translation>
    </message>
    <message>
        <source>The debugger exited with status %1.</source>
        <translation>Der Debugger wurde mit Status %1 beendet.</translation>
    </message>
    <message>
        <source>%1 It said: %2</source>
        <translation>%1 Er meldete: %2</translation>
    </message>
    <message>
        <source>The debugger sent a line of more than %1 MiB.</source>
        <translation>Der Debugger hat eine Zeile von mehr als %1 MiB gesendet.</translation>
    </message>
</context>
<context>
    <name>warplight::ConnectionDialog</name>
    <message>
        <source>Connection</source>
        <translation>Verbindung</translation>
    </message>
    <message>
        <source>ssh</source>
        <translation>ssh</translation>
    </message>
    <message>
        <source>A command</source>
        <translation>Einen Befehl</translation>
    </message>
    <message>
        <source>A listening monitor</source>
        <translation>Einen lauschenden Monitor</translation>
    </message>
    <message>
        <source>Found by itself</source>
        <translation>Wird selbst gefunden</translation>
    </message>
    <message>
        <source>Switch it off where both machines see the same files.</source>
        <translation>Schalten Sie es aus, wenn beide Rechner dieselben Dateien sehen.</translation>
    </message>
    <message>
        <source>&amp;Name:</source>
        <translation>&amp;Name:</translation>
    </message>
    <message>
        <source>&amp;Through:</source>
        <translation>Ü&amp;ber:</translation>
    </message>
    <message>
        <source>&amp;Where:</source>
        <translation>&amp;Wo:</translation>
    </message>
    <message>
        <source>&amp;Key file:</source>
        <translation>Sch&amp;lüsseldatei:</translation>
    </message>
    <message>
        <source>&amp;Monitor&apos;s path:</source>
        <translation>Pfad des &amp;Monitors:</translation>
    </message>
    <message>
        <source>T&amp;est Connection</source>
        <translation>Verbindung &amp;testen</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>&amp;Entfernen</translation>
    </message>
    <message>
        <source>user@host, or a name from your ssh configuration</source>
        <translation>benutzer@host oder ein Name aus Ihrer ssh-Konfiguration</translation>
    </message>
    <message>
        <source>host:8000</source>
        <translation>host:8000</translation>
    </message>
    <message>
        <source>Say where the machine is.</source>
        <translation>Geben Sie an, wo der Rechner ist.</translation>
    </message>
    <message>
        <source>There is already a connection named “%1”.</source>
        <translation>Es gibt bereits eine Verbindung namens „%1“.</translation>
    </message>
    <message>
        <source>&amp;Synchronize the program and its files before a launch</source>
        <translation>Programm und Dateien vor dem Start &amp;synchronisieren</translation>
    </message>
</context>
<context>
    <name>warplight::ConsolePane</name>
    <message>
        <source>A cuda-gdb command, such as “info cuda warps”</source>
        <translation>Ein cuda-gdb-Befehl wie „info cuda warps“</translation>
    </message>
    <message>
        <source>Commands need a stopped program.</source>
        <translation>Befehle brauchen ein angehaltenes Programm.</translation>
    </message>
</context>
<context>
    <name>warplight::DemoGuide</name>
    <message>
        <source>This kernel never ends. Pause it, to see where its threads are.</source>
        <translation>Dieser Kernel endet nie. Halten Sie ihn an, um zu sehen, wo seine Threads stehen.</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Anhalten</translation>
    </message>
    <message>
        <source>The checks have found the race unaided. Go to each of the two threads, and compare the element of “window” that it uses.</source>
        <translation>Die Prüfungen haben den Wettlauf von selbst gefunden. Gehen Sie zu jedem der beiden Threads und vergleichen Sie, welches Element von „window“ er benutzt.</translation>
    </message>
    <message>
        <source>Show the Line</source>
        <translation>Zeile zeigen</translation>
    </message>
    <message>
        <source>B is the identity, so C should equal A, but it does not. The last tile that block (5,0,0) has loaded lies on the diagonal of B. It should have ones on its diagonal, and zeros elsewhere.</source>
        <translation>B ist die Einheitsmatrix, also müsste C gleich A sein, ist es aber nicht. Die letzte Kachel, die Block (5,0,0) geladen hat, liegt auf der Diagonale von B. Sie müsste Einsen auf ihrer Diagonale haben und sonst Nullen.</translation>
    </message>
    <message>
        <source>Show That Tile</source>
        <translation>Diese Kachel zeigen</translation>
    </message>
    <message>
        <source>The tile is all ones: every row has loaded the same elements. The index of the row uses x where it needs y.</source>
        <translation>Die Kachel besteht nur aus Einsen: Jede Zeile hat dieselben Elemente geladen. Der Zeilenindex benutzt x, wo y stehen müsste.</translation>
    </message>
    <message>
        <source>Each round adds the upper half of the sums that are left to the lower half. They are in shared memory.</source>
        <translation>Jede Runde addiert die obere Hälfte der verbliebenen Summen zur unteren. Sie liegen im gemeinsamen Speicher.</translation>
    </message>
    <message>
        <source>Show the Sums</source>
        <translation>Summen zeigen</translation>
    </message>
    <message>
        <source>This is a dump, so it cannot run. On a GPU, Step Block would show the sums fold towards the first element.</source>
        <translation>Dies ist ein Speicherabbild und kann nicht laufen. Auf einer GPU würde der Blockschritt zeigen, wie sich die Summen zum ersten Element hin sammeln.</translation>
    </message>
    <message>
        <source>Step the whole block a few times. The sums that change are marked.</source>
        <translation>Machen Sie einige Blockschritte. Summen, die sich ändern, werden markiert.</translation>
    </message>
    <message>
        <source>Step Block</source>
        <translation>Blockschritt</translation>
    </message>
    <message>
        <source>In each block that is left, thread 0 waits for its block&apos;s turn, and the others wait for it. Whose turn is it?</source>
        <translation>In jedem verbliebenen Block wartet Thread 0, bis sein Block an der Reihe ist, und die anderen warten auf ihn. Wer ist an der Reihe?</translation>
    </message>
    <message>
        <source>Watch *turn</source>
        <translation>*turn beobachten</translation>
    </message>
    <message>
        <source>It is block 0&apos;s turn again, but only blocks 16 to 47 are left. The turn wraps around after 16 blocks, and the grid has 48.</source>
        <translation>Block 0 ist wieder an der Reihe, aber nur die Blöcke 16 bis 47 sind übrig. Die Reihenfolge beginnt nach 16 Blöcken von vorn, und das Grid hat 48.</translation>
    </message>
    <message>
        <source>One of 16 million pixels comes out as NaN. Look at “shade” in every thread at once.</source>
        <translation>Eines von 16 Millionen Pixeln wird zu NaN. Sehen Sie sich „shade“ in allen Threads zugleich an.</translation>
    </message>
    <message>
        <source>Show Across Grid</source>
        <translation>Im ganzen Grid zeigen</translation>
    </message>
    <message>
        <source>In Grid Watch, choose Go to First NaN, and then look at “radius” in Locals.</source>
        <translation>Wählen Sie in „Grid-Werte“ „Zum ersten NaN“, und sehen Sie sich dann „radius“ unter „Lokale“ an.</translation>
    </message>
    <message>
        <source>Right-click the variable that this line has stored, and choose Where Did This Come From? Follow its writers back, and step back in the first kernel.</source>
        <translation>Klicken Sie mit rechts auf die Variable, die diese Zeile gespeichert hat, und wählen Sie „Woher kommt das?“. Folgen Sie den Schreibern zurück, und gehen Sie im ersten Kernel rückwärts.</translation>
    </message>
    <message>
        <source>Three kernels have run, and every result should be 10.</source>
        <translation>Drei Kernel sind gelaufen, und jedes Ergebnis sollte 10 sein.</translation>
    </message>
    <message>
        <source>Show the Results</source>
        <translation>Ergebnisse zeigen</translation>
    </message>
    <message>
        <source>The last one is 5. Right-click it, and choose Who Wrote This?</source>
        <translation>Das letzte ist 5. Klicken Sie mit rechts darauf, und wählen Sie „Wer hat das geschrieben?“.</translation>
    </message>
    <message>
        <source>The Timeline shows that the upload is waited for, and the blur is not. The result is right only for as long as the blur happens to end first.</source>
        <translation>Die Zeitleiste zeigt, dass auf das Hochladen gewartet wird, auf blur aber nicht. Das Ergebnis stimmt nur, solange blur zufällig zuerst endet.</translation>
    </message>
    <message>
        <source>This line is right, but its index is far out of range. Press Why? to follow it back to the line that makes it, two kernels earlier.</source>
        <translation>Diese Zeile ist richtig, aber ihr Index liegt weit außerhalb des Bereichs. Drücken Sie Warum?, um ihn bis zu der Zeile zwei Kernel früher zu verfolgen, die ihn erzeugt.</translation>
    </message>
</context>
<context>
    <name>warplight::DifferenceMap</name>
    <message>
        <source>Heat map</source>
        <translation>Heatmap</translation>
    </message>
    <message>
        <source>Element %1 differs by %2</source>
        <translation>Element %1 weicht um %2 ab</translation>
    </message>
    <message>
        <source>equal</source>
        <translation>gleich</translation>
    </message>
    <message>
        <source>not finite</source>
        <translation>nicht endlich</translation>
    </message>
    <message>
        <source>The largest difference in each %L1 elements:</source>
        <translation>Die größte Abweichung in je %L1 Elementen:</translation>
    </message>
    <message>
        <source>The difference in each element:</source>
        <translation>Die Abweichung je Element:</translation>
    </message>
</context>
<context>
    <name>warplight::DifferingLaunchBar</name>
    <message>
        <source>First run:</source>
        <translation>Erster Lauf:</translation>
    </message>
    <message>
        <source>Second run:</source>
        <translation>Zweiter Lauf:</translation>
    </message>
    <message>
        <source>Debug That Launch</source>
        <translation>Diesen Start debuggen</translation>
    </message>
    <message>
        <source>Save That Launch…</source>
        <translation>Diesen Start speichern…</translation>
    </message>
</context>
<context>
    <name>warplight::DisassemblyPane</name>
    <message>
        <source>Machine code (SASS or host)</source>
        <translation>Maschinencode (SASS oder Host)</translation>
    </message>
    <message>
        <source>PTX</source>
        <translation>PTX</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Sprache</translation>
    </message>
    <message>
        <source>Step Instruction</source>
        <translation>Einzelne Anweisung</translation>
    </message>
    <message>
        <source>Disassembly</source>
        <translation>Assembler</translation>
    </message>
</context>
<context>
    <name>warplight::Docks</name>
    <message>
        <source>Locals</source>
        <translation>Lokale</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>Ausdrücke</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>Register</translation>
    </message>
    <message>
        <source>Call Stack</source>
        <translation>Aufrufe</translation>
    </message>
    <message>
        <source>Breakpoints</source>
        <translation>Haltepunkte</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Ausgabe</translation>
    </message>
    <message>
        <source>Console</source>
        <translation>Konsole</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>Grid</translation>
    </message>
    <message>
        <source>Where Is Everyone</source>
        <translation>Wer ist wo</translation>
    </message>
    <message>
        <source>Warp Watch</source>
        <translation>Warp-Werte</translation>
    </message>
    <message>
        <source>Buffer</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>GPU Info</source>
        <translation>GPU-Info</translation>
    </message>
    <message>
        <source>Disassembly</source>
        <translation>Assembler</translation>
    </message>
    <message>
        <source>Grid Watch</source>
        <translation>Grid-Werte</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>Starts</translation>
    </message>
    <message>
        <source>Allocations</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>Module</translation>
    </message>
    <message>
        <source>Build</source>
        <translation>Build</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>Befunde</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>Prozesse</translation>
    </message>
    <message>
        <source>Sources</source>
        <translation>Quellen</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Protokoll</translation>
    </message>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>Writers</source>
        <translation>Schreiber</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>Änderungen</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>Warum</translation>
    </message>
    <message>
        <source>Saved Launch</source>
        <translation>Gespeicherter Start</translation>
    </message>
    <message>
        <source>Compare Runs</source>
        <translation>Läufe vergleichen</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>Tensoren</translation>
    </message>
</context>
<context>
    <name>warplight::DoctorDialog</name>
    <message>
        <source>Check This Machine</source>
        <translation>Diesen Rechner prüfen</translation>
    </message>
    <message>
        <source>Check %1</source>
        <translation>%1 prüfen</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>Wird geprüft…</translation>
    </message>
</context>
<context>
    <name>warplight::EditDialog</name>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>Edit %1</source>
        <translation>%1 bearbeiten</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Save, Rebuild and Replay</source>
        <translation>Speichern, neu übersetzen und wiederholen</translation>
    </message>
    <message>
        <source>Saving would change more than your edit, since this file is not UTF-8, mixes line endings or has very long lines. Use Source → Open in Editor.</source>
        <translation>Das Speichern würde mehr als Ihre Änderung bewirken, denn diese Datei ist nicht UTF-8, mischt Zeilenenden oder hat sehr lange Zeilen. Öffnen Sie sie in Ihrem Editor.</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>Wird gespeichert…</translation>
    </message>
    <message>
        <source>Something else has changed the file, so nothing was saved. If you save again, that version is kept beside it, in a file that ends in .orig.</source>
        <translation>Die Datei wurde anderswo geändert, daher wurde nichts gespeichert. Wenn Sie erneut speichern, bleibt jene Fassung daneben in einer Datei mit der Endung .orig erhalten.</translation>
    </message>
    <message>
        <source>Your edit is not saved. Cancel again to throw it away.</source>
        <translation>Ihre Änderung ist nicht gespeichert. Brechen Sie erneut ab, um sie zu verwerfen.</translation>
    </message>
</context>
<context>
    <name>warplight::ElementDialog</name>
    <message>
        <source>Who Wrote This?</source>
        <translation>Wer hat das geschrieben?</translation>
    </message>
    <message>
        <source>&amp;Index:</source>
        <translation>&amp;Index:</translation>
    </message>
    <message>
        <source>&amp;Type:</source>
        <translation>&amp;Typ:</translation>
    </message>
    <message>
        <source>Element %L1</source>
        <translation>Element %L1</translation>
    </message>
</context>
<context>
    <name>warplight::Family</name>
    <message>
        <source>Ended by you</source>
        <translation>Von Ihnen beendet</translation>
    </message>
    <message>
        <source>Only %1 processes are debugged at a time. Others run without a debugger.</source>
        <translation>Es werden nur %1 Prozesse zugleich debuggt. Weitere laufen ohne Debugger.</translation>
    </message>
    <message>
        <source>Process %1 is not debugged. %2</source>
        <translation>Prozess %1 wird nicht debuggt. %2</translation>
    </message>
    <message>
        <source>The process has ended.</source>
        <translation>Der Prozess ist beendet.</translation>
    </message>
    <message>
        <source>Warplight may open no more files, so further processes run without a debugger. “ulimit -n” raises that limit.</source>
        <translation>Warplight darf keine weiteren Dateien öffnen, daher laufen weitere Prozesse ohne Debugger. „ulimit -n“ hebt diese Grenze an.</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>Beendet</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>Angehalten</translation>
    </message>
    <message>
        <source>Ranks on other machines are not followed. %1</source>
        <translation>Ränge auf anderen Rechnern werden nicht verfolgt. %1</translation>
    </message>
    <message>
        <source>No rank of the job is left</source>
        <translation>Vom Job ist kein Rang mehr übrig</translation>
    </message>
    <message>
        <source>No process on standby was found for %1. Start each rank with “warplight --standby --”.</source>
        <translation>Für %1 wurde kein Prozess in Bereitschaft gefunden. Starten Sie jeden Rang mit „warplight --standby --“.</translation>
    </message>
</context>
<context>
    <name>warplight::FaultReturn</name>
    <message>
        <source>In this run, that thread has not come to the fault.</source>
        <translation>In diesem Lauf kam dieser Thread nicht zu dem Fehler.</translation>
    </message>
    <message>
        <source>The fault could not be held back. That takes a kernel with PTX, and the same fault in each run.</source>
        <translation>Der Fehler ließ sich nicht zurückhalten. Dazu braucht es einen Kernel mit PTX und in jedem Lauf denselben Fehler.</translation>
    </message>
</context>
<context>
    <name>warplight::FileSearch</name>
    <message>
        <source>Searching file %1 of %2. Esc cancels.</source>
        <translation>Datei %1 von %2 wird durchsucht. Esc bricht ab.</translation>
    </message>
    <message>
        <source>Matching lines: %1. Files searched: %2 of %3.</source>
        <translation>Passende Zeilen: %1. Durchsuchte Dateien: %2 von %3.</translation>
    </message>
    <message>
        <source>The search ends at that many lines.</source>
        <translation>Bei dieser Zahl von Zeilen endet die Suche.</translation>
    </message>
    <message>
        <source>Files that could not be read: %1.</source>
        <translation>Nicht lesbare Dateien: %1.</translation>
    </message>
</context>
<context>
    <name>warplight::FindBar</name>
    <message>
        <source>Find (Enter for the next, Shift+F3 for the previous, Esc to close)</source>
        <translation>Suchen (Eingabetaste: weiter, Umschalt+F3: zurück, Esc: schließen)</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>Kein Treffer</translation>
    </message>
    <message>
        <source>Matches: %1</source>
        <translation>Treffer: %1</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
</context>
<context>
    <name>warplight::FindingsPane</name>
    <message>
        <source>Checks…</source>
        <translation>Prüfungen…</translation>
    </message>
    <message>
        <source>Other Line</source>
        <translation>Andere Zeile</translation>
    </message>
    <message>
        <source>Ignore Line</source>
        <translation>Zeile ignorieren</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>Befunde</translation>
    </message>
    <message>
        <source>Not checked for %1. %2</source>
        <translation>Nicht auf %1 geprüft. %2</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>Ort</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>Anzahl</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>Befund</translation>
    </message>
    <message>
        <source>Debug → Run with Checks looks for overruns, races, uninitialised reads and the first NaN.</source>
        <translation>Debuggen → Mit Prüfungen ausführen sucht Überschreitungen, Wettläufe, nicht initialisierte Werte und das erste NaN.</translation>
    </message>
    <message>
        <source>Shows the second line of this finding</source>
        <translation>Zeigt die zweite Zeile dieses Befunds</translation>
    </message>
    <message>
        <source>Choose a finding that has two lines.</source>
        <translation>Wählen Sie einen Befund mit zwei Zeilen.</translation>
    </message>
    <message>
        <source>Leaves this line unchecked in later runs of the project</source>
        <translation>Lässt diese Zeile in späteren Läufen des Projekts ungeprüft</translation>
    </message>
    <message>
        <source>Choose a finding that has a line.</source>
        <translation>Wählen Sie einen Befund mit einer Zeile.</translation>
    </message>
</context>
<context>
    <name>warplight::FocusDialog</name>
    <message>
        <source>Debug Focus</source>
        <translation>Debug-Fokus</translation>
    </message>
</context>
<context>
    <name>warplight::FocusFields</name>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>Thread</translation>
    </message>
    <message>
        <source>&amp;Kernel:</source>
        <translation>&amp;Kernel:</translation>
    </message>
    <message>
        <source>&amp;Block:</source>
        <translation>&amp;Block:</translation>
    </message>
    <message>
        <source>&amp;Thread:</source>
        <translation>&amp;Thread:</translation>
    </message>
    <message>
        <source>The program is not stopped in a kernel.</source>
        <translation>Das Programm steht nicht in einem Kernel.</translation>
    </message>
    <message>
        <source>Blocks run from %1.
Threads run from %2.
For a flat index into the whole grid, leave Block empty.</source>
        <translation>Blöcke reichen von %1.
Threads reichen von %2.
Für einen flachen Index ins ganze Grid lassen Sie Block leer.</translation>
    </message>
    <message>
        <source>Program</source>
        <translation>Programm</translation>
    </message>
</context>
<context>
    <name>warplight::GpuInfoPane</name>
    <message>
        <source>Devices</source>
        <translation>Geräte</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>Blöcke</translation>
    </message>
    <message>
        <source>Warps</source>
        <translation>Warps</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>Lanes</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>Filter</translation>
    </message>
    <message>
        <source>GPU Info</source>
        <translation>GPU-Info</translation>
    </message>
    <message>
        <source>Focus on a GPU thread to see the lanes of its warp.</source>
        <translation>Setzen Sie den Fokus auf einen GPU-Thread, um die Lanes seines Warps zu sehen.</translation>
    </message>
    <message>
        <source>The program has not started to use a GPU.</source>
        <translation>Das Programm benutzt noch keine GPU.</translation>
    </message>
</context>
<context>
    <name>warplight::GpuPane</name>
    <message>
        <source>No kernel is running. Step into a launch, or set a breakpoint in a kernel.</source>
        <translation>Es läuft kein Kernel. Springen Sie in einen Start hinein oder setzen Sie einen Haltepunkt in einem Kernel.</translation>
    </message>
</context>
<context>
    <name>warplight::GridMap</name>
    <message>
        <source>Grid map</source>
        <translation>Grid-Karte</translation>
    </message>
    <message>
        <source>Block %1 is not resident: it has finished, or not started.</source>
        <translation>Block %1 ist nicht resident: Er ist fertig oder hat nicht begonnen.</translation>
    </message>
    <message>
        <source>Block %1 on SM %2: %3</source>
        <translation>Block %1 auf SM %2: %3</translation>
    </message>
    <message>
        <source>%1 threads at %2</source>
        <translation>%1 Threads bei %2</translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation>Thread %1</translation>
    </message>
</context>
<context>
    <name>warplight::GridPane</name>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>z = </source>
        <translation>z = </translation>
    </message>
    <message>
        <source>Slice of the grid</source>
        <translation>Ebene des Grids</translation>
    </message>
    <message>
        <source>Zoom in, down to warps and lanes (+)</source>
        <translation>Vergrößern, bis zu Warps und Lanes (+)</translation>
    </message>
    <message>
        <source>Zoom out (−)</source>
        <translation>Verkleinern (−)</translation>
    </message>
    <message>
        <source>Show the whole grid (0)</source>
        <translation>Das ganze Grid zeigen (0)</translation>
    </message>
    <message>
        <source>GPU %1: %2</source>
        <translation>GPU %1: %2</translation>
    </message>
    <message>
        <source>%1: %2 blocks of %3</source>
        <translation>%1: %2 Blöcke zu %3</translation>
    </message>
    <message>
        <source>not resident</source>
        <translation>nicht resident</translation>
    </message>
    <message>
        <source>%1: 1 block of %2</source>
        <translation>%1: 1 Block zu %2</translation>
    </message>
</context>
<context>
    <name>warplight::GridWatchPane</name>
    <message>
        <source>Stop in a kernel, right-click a variable in its source, and choose Show Across Grid.</source>
        <translation>Halten Sie in einem Kernel an und wählen Sie im Kontextmenü einer Variablen „Im ganzen Grid zeigen“.</translation>
    </message>
    <message>
        <source>Debugging ended before the values were recorded.</source>
        <translation>Das Debuggen endete, bevor die Werte aufgezeichnet waren.</translation>
    </message>
    <message>
        <source>Export Values</source>
        <translation>Werte exportieren</translation>
    </message>
    <message>
        <source>Expression</source>
        <translation>Ausdruck</translation>
    </message>
    <message>
        <source>In a loop: which of a thread&apos;s arrivals at the line. Below 1 is the last.</source>
        <translation>In einer Schleife: die wievielte Ankunft eines Threads an der Zeile. Unter 1 ist die letzte.</translation>
    </message>
    <message>
        <source>All blocks</source>
        <translation>Alle Blöcke</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>Blöcke</translation>
    </message>
    <message>
        <source>A range of flat block numbers, such as 0-4095</source>
        <translation>Ein Bereich flacher Blocknummern wie 0-4095</translation>
    </message>
    <message>
        <source>Nothing is being debugged.</source>
        <translation>Es wird nichts debuggt.</translation>
    </message>
    <message>
        <source>The program is running.</source>
        <translation>Das Programm läuft.</translation>
    </message>
    <message>
        <source>The launch that was recorded is over.</source>
        <translation>Der aufgezeichnete Start ist vorbei.</translation>
    </message>
    <message>
        <source>Double-click a point to stop there.</source>
        <translation>Doppelklick auf einen Punkt hält dort an.</translation>
    </message>
    <message>
        <source>Recording replays the launch, and that is not possible. %1</source>
        <translation>Die Aufzeichnung wiederholt den Start, und das ist nicht möglich. %1</translation>
    </message>
    <message>
        <source>“%1” is not a range of blocks such as 0-4095.</source>
        <translation>„%1“ ist kein Blockbereich wie 0-4095.</translation>
    </message>
    <message>
        <source>Recording…</source>
        <translation>Wird aufgezeichnet…</translation>
    </message>
    <message>
        <source>%1 on arriving at %2</source>
        <translation>%1 bei Ankunft an %2</translation>
    </message>
    <message>
        <source>%L1 threads</source>
        <translation>%L1 Threads</translation>
    </message>
    <message>
        <source>%L1 NaN</source>
        <translation>%L1 NaN</translation>
    </message>
    <message>
        <source>%L1 never got there</source>
        <translation>%L1 kamen nie dorthin</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>Aufzeichnen</translation>
    </message>
    <message>
        <source>Go to First NaN</source>
        <translation>Zum ersten NaN</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>Exportieren…</translation>
    </message>
    <message>
        <source>Arrival </source>
        <translation>Ankunft </translation>
    </message>
    <message>
        <source>Last arrival</source>
        <translation>Letzte Ankunft</translation>
    </message>
    <message>
        <source>Arrival</source>
        <translation>Ankunft</translation>
    </message>
</context>
<context>
    <name>warplight::GroupsPane</name>
    <message>
        <source>Threads by source line</source>
        <translation>Threads nach Quellzeile</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1 in %2</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Lanes of this warp</source>
        <translation>Lanes dieses Warps</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>Funktion</translation>
    </message>
</context>
<context>
    <name>warplight::HeatMap</name>
    <message>
        <source>Heat map</source>
        <translation>Heatmap</translation>
    </message>
</context>
<context>
    <name>warplight::Histogram</name>
    <message>
        <source>Histogram</source>
        <translation>Histogramm</translation>
    </message>
    <message>
        <source>max %1</source>
        <translation>Max. %1</translation>
    </message>
    <message>
        <source>min %1</source>
        <translation>Min. %1</translation>
    </message>
</context>
<context>
    <name>warplight::JoinDialog</name>
    <message>
        <source>Join a Job</source>
        <translation>Einem Job beitreten</translation>
    </message>
    <message>
        <source>Each rank must have been started with “warplight --standby --”. Joining pauses the job, and it runs on when you detach.</source>
        <translation>Jeder Rang muss mit „warplight --standby --“ gestartet worden sein. Der Beitritt hält den Job an; nach dem Trennen läuft er weiter.</translation>
    </message>
    <message>
        <source>Its number, as squeue lists it</source>
        <translation>Seine Nummer, wie squeue sie zeigt</translation>
    </message>
    <message>
        <source>Reached with ssh, such as node1, node2</source>
        <translation>Über ssh erreichbar, etwa node1, node2</translation>
    </message>
    <message>
        <source>Join</source>
        <translation>Beitreten</translation>
    </message>
    <message>
        <source>&amp;Slurm job:</source>
        <translation>&amp;Slurm-Job:</translation>
    </message>
    <message>
        <source>Or &amp;hosts:</source>
        <translation>Oder &amp;Hosts:</translation>
    </message>
</context>
<context>
    <name>warplight::KeyDialog</name>
    <message>
        <source>The Key for %1</source>
        <translation>Die Taste für %1</translation>
    </message>
    <message>
        <source>&amp;Press the new key:</source>
        <translation>&amp;Neue Taste drücken:</translation>
    </message>
    <message>
        <source>This is the key for %1, which would then have none.</source>
        <translation>Das ist die Taste für „%1“. Dieser Befehl hätte dann keine.</translation>
    </message>
    <message>
        <source>Tab leaves the field. If it is empty, the command has no key.</source>
        <translation>Mit Tab verlassen Sie das Feld. Ist es leer, hat der Befehl keine Taste.</translation>
    </message>
</context>
<context>
    <name>warplight::LaneModel</name>
    <message>
        <source>no value</source>
        <translation>kein Wert</translation>
    </message>
    <message>
        <source>This thread has ended.</source>
        <translation>Dieser Thread ist beendet.</translation>
    </message>
    <message>
        <source>The block has no thread for this lane.</source>
        <translation>Der Block hat für diese Lane keinen Thread.</translation>
    </message>
    <message>
        <source>
Unlike the other lanes.</source>
        <translation>
Anders als die übrigen Lanes.</translation>
    </message>
    <message>
        <source>
Before: %1</source>
        <translation>
Vorher: %1</translation>
    </message>
    <message>
        <source>
This lane is on another branch than the active ones.</source>
        <translation>
Diese Lane ist in einem anderen Zweig als die aktiven.</translation>
    </message>
    <message>
        <source>Warp %1, lane %2: %3</source>
        <translation>Warp %1, Lane %2: %3</translation>
    </message>
</context>
<context>
    <name>warplight::LaunchExport</name>
    <message>
        <source>The launch has not been saved. %1</source>
        <translation>Der Start wurde nicht gespeichert. %1</translation>
    </message>
    <message>
        <source>The launch of %1 is in %2 (%3). The file holds the program&apos;s data and source.</source>
        <translation>Der Start von %1 steht in %2 (%3). Die Datei enthält Daten und Quelltext des Programms.</translation>
    </message>
    <message>
        <source>Stop in a kernel first, or choose a launch in the Launches pane.</source>
        <translation>Halten Sie zuerst in einem Kernel an, oder wählen Sie einen Start im Bereich Starts.</translation>
    </message>
    <message>
        <source>A second run has ended before it came to that launch (%1).</source>
        <translation>Ein zweiter Lauf endete, bevor er zu diesem Start kam (%1).</translation>
    </message>
</context>
<context>
    <name>warplight::LaunchModel</name>
    <message>
        <source>%1 failed with %2</source>
        <translation>%1 schlug mit %2 fehl</translation>
    </message>
    <message>
        <source>default</source>
        <translation>Standard</translation>
    </message>
    <message>
        <source>per thread</source>
        <translation>je Thread</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>Grid</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>Shared</source>
        <translation>Shared</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>Stream</translation>
    </message>
    <message>
        <source>%1, captured</source>
        <translation>%1, aufgezeichnet</translation>
    </message>
    <message>
        <source>%1, node %2</source>
        <translation>%1, Knoten %2</translation>
    </message>
    <message>
        <source>A graph whose kernels Warplight cannot follow</source>
        <translation>Ein Graph, dessen Kernels Warplight nicht folgen kann</translation>
    </message>
    <message>
        <source>The graph was launched from:</source>
        <translation>Der Graph wurde gestartet von:</translation>
    </message>
    <message>
        <source>It has not run, but gone into a graph, from:</source>
        <translation>Er ist nicht gelaufen, sondern in einen Graphen eingegangen, von:</translation>
    </message>
    <message>
        <source>The kernel was captured from:</source>
        <translation>Der Kernel wurde aufgezeichnet von:</translation>
    </message>
    <message>
        <source>A graph</source>
        <translation>Ein Graph</translation>
    </message>
    <message>
        <source>Captured At</source>
        <translation>Aufgezeichnet bei</translation>
    </message>
</context>
<context>
    <name>warplight::LaunchReport</name>
    <message>
        <source>Nothing has been saved: the program has ended before launch %1 of a kernel named %2.</source>
        <translation>Nichts wurde gespeichert: Das Programm endete vor Start %1 eines Kernels namens %2.</translation>
    </message>
    <message>
        <source>Nothing has been saved: no launch has failed.</source>
        <translation>Nichts wurde gespeichert: Kein Start ist fehlgeschlagen.</translation>
    </message>
    <message>
        <source>Nothing has been saved: no launch is known for this. %1</source>
        <translation>Nichts wurde gespeichert: Hierzu ist kein Start bekannt. %1</translation>
    </message>
    <message>
        <source>The program runs a second time, to save the failing launch as it was beforehand.</source>
        <translation>Das Programm läuft ein zweites Mal, um den fehlschlagenden Start so zu speichern, wie er vorher war.</translation>
    </message>
    <message>
        <source>--why has nothing to follow: no launch is known to have faulted, failed an assertion or had a finding.</source>
        <translation>--why hat nichts zu verfolgen: Von keinem Start ist ein Fehler, eine fehlgeschlagene Zusicherung oder ein Befund bekannt.</translation>
    </message>
</context>
<context>
    <name>warplight::LaunchReturn</name>
    <message>
        <source>This run has ended without the stop in launch %L1. The program does not do the same each time.</source>
        <translation>Dieser Lauf ist ohne den Halt in Start %L1 zu Ende gegangen. Das Programm tut nicht jedes Mal dasselbe.</translation>
    </message>
    <message>
        <source>This launch is saved already.</source>
        <translation>Dieser Start ist schon gesichert.</translation>
    </message>
    <message>
        <source>This is for a stop in a launch that came too soon after the last to be saved.</source>
        <translation>Dies ist für einen Halt in einem Start, der zu kurz nach dem letzten kam, um gesichert zu werden.</translation>
    </message>
    <message>
        <source>Warplight has not started this process, so it cannot run it again.</source>
        <translation>Warplight hat diesen Prozess nicht gestartet und kann ihn daher nicht erneut ausführen.</translation>
    </message>
    <message>
        <source>It is not known whether this is launch %L1. %2</source>
        <translation>Es ist nicht bekannt, ob dies Start %L1 ist. %2</translation>
    </message>
    <message>
        <source>This is launch %L1. This run has not stopped in launch %L2, so the program does not do the same each time.</source>
        <translation>Dies ist Start %L1. Dieser Lauf hat in Start %L2 nicht angehalten, das Programm tut also nicht jedes Mal dasselbe.</translation>
    </message>
</context>
<context>
    <name>warplight::Launcher</name>
    <message>
        <source>The build failed or was cancelled, so nothing was started.</source>
        <translation>Der Build ist fehlgeschlagen oder wurde abgebrochen, daher wurde nichts gestartet.</translation>
    </message>
    <message>
        <source>Until then, this machine is used.</source>
        <translation>Bis dahin wird dieser Rechner benutzt.</translation>
    </message>
    <message>
        <source>Run with Trace</source>
        <translation>Mit Trace ausführen</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>Open a Core Dump</source>
        <translation>Speicherabbild öffnen</translation>
    </message>
    <message>
        <source>Its path on the other machine, or on this one to send it there:</source>
        <translation>Sein Pfad auf dem anderen Rechner, oder auf diesem, um es dorthin zu senden:</translation>
    </message>
    <message>
        <source>Open a Core Dump, or a GPU and a Host Dump Together</source>
        <translation>Ein Speicherabbild öffnen, oder je eines von GPU und Host zusammen</translation>
    </message>
    <message>
        <source>Open Project</source>
        <translation>Projekt öffnen</translation>
    </message>
    <message>
        <source>Projects (*.warplight *.json);;All files (*)</source>
        <translation>Projekte (*.warplight *.json);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Save Project</source>
        <translation>Projekt speichern</translation>
    </message>
    <message>
        <source>Run with Checks</source>
        <translation>Mit Prüfungen ausführen</translation>
    </message>
    <message>
        <source>Every check is switched off. Choose some under Debug → Checks.</source>
        <translation>Alle Prüfungen sind ausgeschaltet. Wählen Sie welche unter Debuggen → Prüfungen.</translation>
    </message>
    <message>
        <source>Open the Findings of Reports</source>
        <translation>Befunde aus Berichten öffnen</translation>
    </message>
    <message>
        <source>Reports (*.json);;All files (*)</source>
        <translation>Berichte (*.json);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>This demo needs a GPU. File → Check This Machine says what is missing.</source>
        <translation>Diese Demo braucht eine GPU. Datei → Diesen Rechner prüfen sagt, was fehlt.</translation>
    </message>
    <message>
        <source>Open a Saved Launch</source>
        <translation>Gespeicherten Start öffnen</translation>
    </message>
    <message>
        <source>Saved launches (*.%1)</source>
        <translation>Gespeicherte Starts (*.%1)</translation>
    </message>
    <message>
        <source>The name of a saved launch ends in .%1.</source>
        <translation>Der Name eines gespeicherten Starts endet auf .%1.</translation>
    </message>
</context>
<context>
    <name>warplight::LaunchesPane</name>
    <message>
        <source>Launches</source>
        <translation>Starts</translation>
    </message>
    <message>
        <source>No kernel has been launched.</source>
        <translation>Es wurde kein Kernel gestartet.</translation>
    </message>
    <message>
        <source>Launches: %L1</source>
        <translation>Starts: %L1</translation>
    </message>
    <message>
        <source>The last %L1 of %L2</source>
        <translation>Die letzten %L1 von %L2</translation>
    </message>
    <message>
        <source>Warplight did not start this process.</source>
        <translation>Warplight hat diesen Prozess nicht gestartet.</translation>
    </message>
    <message>
        <source>Stop at This Launch Next Run</source>
        <translation>Nächstes Mal in diesem Start anhalten</translation>
    </message>
    <message>
        <source>A graph&apos;s launches are not counted, so a run cannot stop at one of them. Set a breakpoint in the kernel.</source>
        <translation>Die Starts eines Graphen werden nicht gezählt, daher kann ein Lauf bei keinem davon anhalten. Setzen Sie einen Haltepunkt in den Kernel.</translation>
    </message>
    <message>
        <source>Runs the program again, and saves this launch as a file</source>
        <translation>Führt das Programm erneut aus und speichert diesen Start als Datei</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>Speichern…</translation>
    </message>
    <message>
        <source>Shows the variables of Python&apos;s that this launch was given</source>
        <translation>Zeigt die Python-Variablen, die dieser Start erhalten hat</translation>
    </message>
    <message>
        <source>The program is not stopped.</source>
        <translation>Das Programm ist nicht angehalten.</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>Tensoren</translation>
    </message>
</context>
<context>
    <name>warplight::LinesModel</name>
    <message>
        <source>Round %L1</source>
        <translation>Durchlauf %L1</translation>
    </message>
    <message>
        <source>%L1× %2</source>
        <translation>%L1× %2</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Has changed</source>
        <translation>Hat geändert</translation>
    </message>
</context>
<context>
    <name>warplight::LocalsPane</name>
    <message>
        <source>%1 has no variables here, or was built without %2.</source>
        <translation>%1 hat hier keine Variablen oder wurde ohne %2 gebaut.</translation>
    </message>
    <message>
        <source>%1 has no variables here.</source>
        <translation>%1 hat hier keine Variablen.</translation>
    </message>
    <message>
        <source>%1 has no variables that can be read. View → GPU → Tensors shows what Python has passed to it.</source>
        <translation>%1 hat keine lesbaren Variablen. Ansicht → GPU → Tensoren zeigt, was Python übergeben hat.</translation>
    </message>
</context>
<context>
    <name>warplight::LogModel</name>
    <message>
        <source>Line</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Hit</source>
        <translation>Treffer</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>Thread</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>Start</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
</context>
<context>
    <name>warplight::LogPane</name>
    <message>
        <source>Filter</source>
        <translation>Filtern</translation>
    </message>
    <message>
        <source>Export the Log</source>
        <translation>Protokoll exportieren</translation>
    </message>
    <message>
        <source>Rows: %L1</source>
        <translation>Einträge: %L1</translation>
    </message>
    <message>
        <source>Rows: %L1. Later rows that were not kept: %L2</source>
        <translation>Einträge: %L1. Spätere, die nicht aufbewahrt wurden: %L2</translation>
    </message>
    <message>
        <source>Runs the program again, with a breakpoint that stops at this hit</source>
        <translation>Startet das Programm neu, mit einem Haltepunkt, der bei diesem Treffer anhält</translation>
    </message>
    <message>
        <source>Saves the rows that are shown as CSV</source>
        <translation>Speichert die gezeigten Einträge als CSV</translation>
    </message>
    <message>
        <source>Nothing has been logged.</source>
        <translation>Es wurde nichts protokolliert.</translation>
    </message>
    <message>
        <source>Choose a row.</source>
        <translation>Wählen Sie einen Eintrag.</translation>
    </message>
    <message>
        <source>Only a program that Warplight has launched can be run again.</source>
        <translation>Nur ein Programm, das Warplight gestartet hat, lässt sich neu starten.</translation>
    </message>
    <message>
        <source>This row&apos;s logpoint has been deleted.</source>
        <translation>Der Protokollpunkt dieses Eintrags wurde gelöscht.</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Protokoll</translation>
    </message>
    <message>
        <source>Restart to This Row</source>
        <translation>Neustart bis hierher</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>Exportieren…</translation>
    </message>
    <message>
        <source>To record a value without stopping, right-click it in the source, and choose Log on This Line.</source>
        <translation>Um einen Wert ohne Anhalten aufzuzeichnen, klicken Sie im Quelltext mit rechts darauf, und wählen Sie „In dieser Zeile protokollieren“.</translation>
    </message>
    <message>
        <source>Sorting and filtering %L1 rows…</source>
        <translation>%L1 Zeilen werden sortiert und gefiltert …</translation>
    </message>
    <message>
        <source>This row&apos;s launch is not known, since it ran in a graph or beside others.</source>
        <translation>Der Start dieser Zeile ist nicht bekannt, da er in einem Graphen oder neben anderen lief.</translation>
    </message>
</context>
<context>
    <name>warplight::MainWindow</name>
    <message>
        <source>%1 – Warplight</source>
        <translation>%1 – Warplight</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>Neu starten</translation>
    </message>
    <message>
        <source>The next run stops in launch %1 of that kernel.</source>
        <translation>Der nächste Lauf hält in Start %1 dieses Kernels an.</translation>
    </message>
    <message>
        <source>Run Now</source>
        <translation>Jetzt ausführen</translation>
    </message>
    <message>
        <source>Reconnect</source>
        <translation>Neu verbinden</translation>
    </message>
    <message>
        <source>The process has ended.</source>
        <translation>Der Prozess ist beendet.</translation>
    </message>
    <message>
        <source>Reattach When It Runs Again</source>
        <translation>Beim nächsten Lauf wieder anhängen</translation>
    </message>
    <message>
        <source>The debugger has stopped answering. Wait, or restart it: breakpoints and watches are kept.</source>
        <translation>Der Debugger antwortet nicht mehr. Warten Sie oder starten Sie ihn neu: Haltepunkte und Ausdrücke bleiben erhalten.</translation>
    </message>
    <message>
        <source>Go to Thread</source>
        <translation>Zum Thread</translation>
    </message>
    <message>
        <source>Debug That Launch</source>
        <translation>Diesen Start debuggen</translation>
    </message>
    <message>
        <source>Show %1</source>
        <translation>%1 zeigen</translation>
    </message>
    <message>
        <source>%1 at %2.</source>
        <translation>%1 bei %2.</translation>
    </message>
    <message>
        <source>Block %1 is not in this dump, which holds only the blocks that were resident.</source>
        <translation>Block %1 ist nicht in diesem Speicherabbild, das nur die residenten Blöcke enthält.</translation>
    </message>
    <message>
        <source>Run to It</source>
        <translation>Dorthin laufen</translation>
    </message>
    <message>
        <source>Restart and Stop There</source>
        <translation>Neu starten und dort anhalten</translation>
    </message>
    <message>
        <source>Block %1 is not resident, and this launch cannot be replayed. %2
Running to it works if it has not started, and is slow across many blocks. A restart reaches any block at once.</source>
        <translation>Block %1 ist nicht resident, und dieser Start lässt sich nicht wiederholen. %2
Dorthin zu laufen geht, wenn er nicht begonnen hat, und ist über viele Blöcke langsam. Ein Neustart erreicht jeden Block sofort.</translation>
    </message>
    <message>
        <source>Cannot write the screenshot %1.</source>
        <translation>Das Bildschirmfoto %1 kann nicht geschrieben werden.</translation>
    </message>
    <message>
        <source>Go to the Other Thread</source>
        <translation>Zum anderen Thread</translation>
    </message>
    <message>
        <source>Run Again with Checks</source>
        <translation>Erneut mit Prüfungen ausführen</translation>
    </message>
    <message>
        <source>Run Again and Save This Launch</source>
        <translation>Erneut ausführen und diesen Start sichern</translation>
    </message>
    <message>
        <source>Launches came too fast to save each, so this one cannot be replayed yet.</source>
        <translation>Die Starts kamen zu schnell, um jeden zu sichern, daher lässt sich dieser noch nicht wiederholen.</translation>
    </message>
    <message>
        <source>Run Again and Stop Before It</source>
        <translation>Erneut ausführen und davor anhalten</translation>
    </message>
    <message>
        <source>Rebuild This File for Debugging</source>
        <translation>Diese Datei zum Debuggen neu übersetzen</translation>
    </message>
    <message>
        <source>%1 has been saved. The launch can run again with the new code.</source>
        <translation>%1 wurde gespeichert. Der Start kann mit dem neuen Code noch einmal laufen.</translation>
    </message>
    <message>
        <source>Rebuild and Replay</source>
        <translation>Neu übersetzen und wiederholen</translation>
    </message>
    <message>
        <source>This kernel is optimised, so it has no variables to show.</source>
        <translation>Dieser Kernel ist optimiert und hat daher keine Variablen.</translation>
    </message>
    <message>
        <source>View the Buffer</source>
        <translation>Puffer anzeigen</translation>
    </message>
    <message>
        <source>View Buffer %1</source>
        <translation>Puffer %1 anzeigen</translation>
    </message>
    <message>
        <source>Save This Launch, with the Program&apos;s Data</source>
        <translation>Diesen Start mit den Daten des Programms speichern</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Why?</source>
        <translation>Warum?</translation>
    </message>
</context>
<context>
    <name>warplight::ManualWindow</name>
    <message>
        <source>Manual</source>
        <translation>Handbuch</translation>
    </message>
    <message>
        <source>&amp;Contents</source>
        <translation>&amp;Inhalt</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>&amp;Zurück</translation>
    </message>
    <message>
        <source>This is the first page that was opened.</source>
        <translation>Dies ist die zuerst geöffnete Seite.</translation>
    </message>
    <message>
        <source>Search the manual</source>
        <translation>Im Handbuch suchen</translation>
    </message>
    <message>
        <source>Passages that match</source>
        <translation>Passende Stellen</translation>
    </message>
    <message>
        <source>No page has that.</source>
        <translation>Das steht auf keiner Seite.</translation>
    </message>
</context>
<context>
    <name>warplight::MatrixModel</name>
    <message>
        <source>%1 at %2</source>
        <translation>%1 bei %2</translation>
    </message>
</context>
<context>
    <name>warplight::Menus</name>
    <message>
        <source>Debug</source>
        <translation>Debuggen</translation>
    </message>
    <message>
        <source>S&amp;top</source>
        <translation>Been&amp;den</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>&amp;Launch a Program…</source>
        <translation>Programm &amp;starten…</translation>
    </message>
    <message>
        <source>Choose a program, its arguments and its environment</source>
        <translation>Ein Programm, seine Argumente und seine Umgebung wählen</translation>
    </message>
    <message>
        <source>&amp;Attach to a Process…</source>
        <translation>An Prozess &amp;anhängen…</translation>
    </message>
    <message>
        <source>It needs no preparation, and runs on when you stop</source>
        <translation>Er braucht keine Vorbereitung und läuft danach weiter</translation>
    </message>
    <message>
        <source>Open a Core &amp;Dump…</source>
        <translation>Speicherab&amp;bild öffnen…</translation>
    </message>
    <message>
        <source>&amp;Open a Project…</source>
        <translation>Pr&amp;ojekt öffnen…</translation>
    </message>
    <message>
        <source>A program with its breakpoints and watches</source>
        <translation>Ein Programm mit seinen Haltepunkten und Ausdrücken</translation>
    </message>
    <message>
        <source>Open a &amp;CMake Build…</source>
        <translation>&amp;CMake-Build öffnen…</translation>
    </message>
    <message>
        <source>Pick a target, and build it before each launch</source>
        <translation>Ein Ziel wählen und vor jedem Start bauen</translation>
    </message>
    <message>
        <source>&amp;Import from VS Code…</source>
        <translation>Aus VS Code &amp;importieren…</translation>
    </message>
    <message>
        <source>An entry of its launch.json</source>
        <translation>Ein Eintrag aus dessen launch.json</translation>
    </message>
    <message>
        <source>Check This &amp;Machine…</source>
        <translation>Diesen &amp;Rechner prüfen…</translation>
    </message>
    <message>
        <source>Debugger, driver, GPU and attach rights</source>
        <translation>Debugger, Treiber, GPU und Rechte zum Anhängen</translation>
    </message>
    <message>
        <source>D&amp;emos</source>
        <translation>De&amp;mos</translation>
    </message>
    <message>
        <source>Tiled Matrix Multiply</source>
        <translation>Gekachelte Matrixmultiplikation</translation>
    </message>
    <message>
        <source>Find the indexing bug by looking at a tile</source>
        <translation>Den Indexfehler mit einem Blick auf eine Kachel finden</translation>
    </message>
    <message>
        <source>Reduction</source>
        <translation>Reduktion</translation>
    </message>
    <message>
        <source>Watch sums fold in shared memory</source>
        <translation>Summen im gemeinsamen Speicher entstehen sehen</translation>
    </message>
    <message>
        <source>A Hang</source>
        <translation>Ein Hänger</translation>
    </message>
    <message>
        <source>See where every thread is waiting</source>
        <translation>Sehen, wo jeder Thread wartet</translation>
    </message>
    <message>
        <source>One NaN in 16 Million</source>
        <translation>Ein NaN unter 16 Millionen</translation>
    </message>
    <message>
        <source>See a variable across the whole grid; needs a GPU</source>
        <translation>Eine Variable im ganzen Grid sehen; braucht eine GPU</translation>
    </message>
    <message>
        <source>Project &amp;Properties…</source>
        <translation>Projekt&amp;eigenschaften…</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>OK</translation>
    </message>
    <message>
        <source>&amp;Save Project As…</source>
        <translation>Projekt speichern &amp;unter…</translation>
    </message>
    <message>
        <source>Save &amp;GPU Core Dump…</source>
        <translation>&amp;GPU-Speicherabbild speichern…</translation>
    </message>
    <message>
        <source>Save &amp;Host Core Dump…</source>
        <translation>&amp;Host-Speicherabbild speichern…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>Been&amp;den</translation>
    </message>
    <message>
        <source>Kill the Process</source>
        <translation>Prozess abbrechen</translation>
    </message>
    <message>
        <source>Kill process %1? Whatever it has not saved is lost.</source>
        <translation>Prozess %1 abbrechen? Was er nicht gespeichert hat, geht verloren.</translation>
    </message>
    <message>
        <source>Kill</source>
        <translation>Prozess beenden</translation>
    </message>
    <message>
        <source>Save Core Dump</source>
        <translation>Speicherabbild speichern</translation>
    </message>
    <message>
        <source>&amp;Source</source>
        <translation>&amp;Quelltext</translation>
    </message>
    <message>
        <source>&amp;Open File…</source>
        <translation>Datei ö&amp;ffnen…</translation>
    </message>
    <message>
        <source>Open a Source File</source>
        <translation>Quelldatei öffnen</translation>
    </message>
    <message>
        <source>&amp;Go to File…</source>
        <translation>Gehe zu &amp;Datei…</translation>
    </message>
    <message>
        <source>Go to &amp;Line…</source>
        <translation>Gehe zu &amp;Zeile…</translation>
    </message>
    <message>
        <source>Go to Line</source>
        <translation>Gehe zu Zeile</translation>
    </message>
    <message>
        <source>Line:</source>
        <translation>Zeile:</translation>
    </message>
    <message>
        <source>&amp;Find</source>
        <translation>&amp;Suchen</translation>
    </message>
    <message>
        <source>Find &amp;Next</source>
        <translation>&amp;Weitersuchen</translation>
    </message>
    <message>
        <source>Find &amp;Previous</source>
        <translation>&amp;Rückwärts suchen</translation>
    </message>
    <message>
        <source>Open in &amp;Editor</source>
        <translation>Im &amp;Editor öffnen</translation>
    </message>
    <message>
        <source>Open in &amp;Another Editor…</source>
        <translation>In &amp;anderem Editor öffnen…</translation>
    </message>
    <message>
        <source>&amp;Close File</source>
        <translation>Datei s&amp;chließen</translation>
    </message>
    <message>
        <source>&amp;Debug</source>
        <translation>De&amp;buggen</translation>
    </message>
    <message>
        <source>&amp;Pause</source>
        <translation>&amp;Pause</translation>
    </message>
    <message>
        <source>&amp;Restart</source>
        <translation>&amp;Neustart</translation>
    </message>
    <message>
        <source>Run with Tr&amp;ace</source>
        <translation>Mit Tr&amp;ace ausführen</translation>
    </message>
    <message>
        <source>At full speed and without the debugger, onto a timeline</source>
        <translation>Mit voller Geschwindigkeit und ohne Debugger, auf eine Zeitleiste</translation>
    </message>
    <message>
        <source>R&amp;eattach</source>
        <translation>&amp;Erneut anhängen</translation>
    </message>
    <message>
        <source>To the same command line, as soon as it runs</source>
        <translation>An dieselbe Befehlszeile, sobald sie läuft</translation>
    </message>
    <message>
        <source>&amp;Kill the Attached Process…</source>
        <translation>Angehängten Pro&amp;zess abbrechen…</translation>
    </message>
    <message>
        <source>Step &amp;Over</source>
        <translation>S&amp;chritt</translation>
    </message>
    <message>
        <source>Step &amp;Into</source>
        <translation>H&amp;inein</translation>
    </message>
    <message>
        <source>On a launch, steps into the kernel</source>
        <translation>Springt bei einem Start in den Kernel</translation>
    </message>
    <message>
        <source>Step O&amp;ut</source>
        <translation>Hera&amp;us</translation>
    </message>
    <message>
        <source>Step &amp;Block</source>
        <translation>&amp;Blockschritt</translation>
    </message>
    <message>
        <source>Moves every warp of the block to the next line</source>
        <translation>Bewegt jeden Warp des Blocks zur nächsten Zeile</translation>
    </message>
    <message>
        <source>Step I&amp;nstruction</source>
        <translation>Einzelne Anweisun&amp;g</translation>
    </message>
    <message>
        <source>Run to Cursor</source>
        <translation>Bis zum Cursor</translation>
    </message>
    <message>
        <source>Continue to the Next &amp;Hit in This Thread</source>
        <translation>Weiter zum nächsten Tre&amp;ffer in diesem Thread</translation>
    </message>
    <message>
        <source>Restart &amp;Launch</source>
        <translation>&amp;Kernel-Start wiederholen</translation>
    </message>
    <message>
        <source>Restores GPU memory and runs this launch again</source>
        <translation>Stellt den GPU-Speicher wieder her und führt diesen Start erneut aus</translation>
    </message>
    <message>
        <source>Run to the End of the Launch</source>
        <translation>Bis zum Ende des Starts</translation>
    </message>
    <message>
        <source>To&amp;ggle Breakpoint</source>
        <translation>&amp;Haltepunkt umschalten</translation>
    </message>
    <message>
        <source>Ne&amp;w Breakpoint…</source>
        <translation>Neue&amp;r Haltepunkt…</translation>
    </message>
    <message>
        <source>&amp;Delete All Breakpoints</source>
        <translation>Alle Haltepunkte &amp;löschen</translation>
    </message>
    <message>
        <source>He&amp;xadecimal Values</source>
        <translation>He&amp;xadezimale Werte</translation>
    </message>
    <message>
        <source>F&amp;ocus</source>
        <translation>&amp;Fokus</translation>
    </message>
    <message>
        <source>&amp;Debug Focus…</source>
        <translation>&amp;Debug-Fokus…</translation>
    </message>
    <message>
        <source>Next Lane</source>
        <translation>Nächste Lane</translation>
    </message>
    <message>
        <source>Previous Lane</source>
        <translation>Vorige Lane</translation>
    </message>
    <message>
        <source>Next Warp</source>
        <translation>Nächster Warp</translation>
    </message>
    <message>
        <source>Previous Warp</source>
        <translation>Voriger Warp</translation>
    </message>
    <message>
        <source>Next Block</source>
        <translation>Nächster Block</translation>
    </message>
    <message>
        <source>Previous Block</source>
        <translation>Voriger Block</translation>
    </message>
    <message>
        <source>&amp;Back to the Last Focus</source>
        <translation>&amp;Zurück zum letzten Fokus</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>&amp;Commands…</source>
        <translation>&amp;Befehle…</translation>
    </message>
    <message>
        <source>Back to the So&amp;urce</source>
        <translation>Zurück zum &amp;Quelltext</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>Anordnung &amp;zurücksetzen</translation>
    </message>
    <message>
        <source>&amp;Start Page</source>
        <translation>&amp;Startseite</translation>
    </message>
    <message>
        <source>&amp;About Warplight</source>
        <translation>Über &amp;Warplight</translation>
    </message>
    <message>
        <source>About Warplight</source>
        <translation>Über Warplight</translation>
    </message>
    <message>
        <source>Warplight %1, a debugger for CUDA, under the MIT licence.</source>
        <translation>Warplight %1, ein Debugger für CUDA, unter der MIT-Lizenz.</translation>
    </message>
    <message>
        <source>It uses Qt under the LGPL 3. Its German and Chinese texts are model-translated.</source>
        <translation>Es verwendet Qt unter der LGPL 3. Die deutschen und chinesischen Texte sind von einem Sprachmodell übersetzt.</translation>
    </message>
    <message>
        <source>Put the cursor on a variable in the source, or select an expression.</source>
        <translation>Setzen Sie den Cursor im Quelltext auf eine Variable, oder markieren Sie einen Ausdruck.</translation>
    </message>
    <message>
        <source>Go to the &amp;Notice</source>
        <translation>Zum &amp;Hinweis</translation>
    </message>
    <message>
        <source>Show &amp;Details</source>
        <translation>&amp;Details anzeigen</translation>
    </message>
    <message>
        <source>Open the Context &amp;Menu</source>
        <translation>Kontext&amp;menü öffnen</translation>
    </message>
    <message>
        <source>&amp;Float or Dock This Pane</source>
        <translation>Diesen Bereich &amp;lösen oder andocken</translation>
    </message>
    <message>
        <source>&amp;Close This Pane</source>
        <translation>Diesen Bereich &amp;schließen</translation>
    </message>
    <message>
        <source>&amp;Keyboard</source>
        <translation>Tastat&amp;ur</translation>
    </message>
    <message>
        <source>Condition on This Line…</source>
        <translation>Bedingung für diese Zeile…</translation>
    </message>
    <message>
        <source>Make This Pane &amp;Wider</source>
        <translation>Diesen Bereich &amp;verbreitern</translation>
    </message>
    <message>
        <source>Make This Pane N&amp;arrower</source>
        <translation>Diesen Bereich s&amp;chmaler machen</translation>
    </message>
    <message>
        <source>Make This Pane &amp;Taller</source>
        <translation>Diesen Bereich höhe&amp;r machen</translation>
    </message>
    <message>
        <source>Make This Pane &amp;Shorter</source>
        <translation>Diesen Bereich &amp;niedriger machen</translation>
    </message>
    <message>
        <source>From the GPU, the host or both; plain or compressed</source>
        <translation>Von der GPU, vom Host oder von beiden; auch komprimiert</translation>
    </message>
    <message>
        <source>A Race</source>
        <translation>Ein Wettlauf</translation>
    </message>
    <message>
        <source>Let the checks find it unaided; needs a GPU</source>
        <translation>Die Prüfungen finden ihn von selbst; braucht eine GPU</translation>
    </message>
    <message>
        <source>Open &amp;Findings…</source>
        <translation>&amp;Befunde öffnen…</translation>
    </message>
    <message>
        <source>From the JSON reports of runs with --keep-going</source>
        <translation>Aus den JSON-Berichten von Läufen mit --keep-going</translation>
    </message>
    <message>
        <source>Run with Checks</source>
        <translation>Mit Prüfungen ausführen</translation>
    </message>
    <message>
        <source>Stops at overruns, races, uninitialised reads and the first NaN</source>
        <translation>Hält bei Überschreitungen, Wettläufen, nicht initialisierten Werten und dem ersten NaN an</translation>
    </message>
    <message>
        <source>Checks…</source>
        <translation>Prüfungen…</translation>
    </message>
    <message>
        <source>Se&amp;ttings…</source>
        <translation>Ei&amp;nstellungen…</translation>
    </message>
    <message>
        <source>Go to F&amp;unction…</source>
        <translation>Gehe zu F&amp;unktion…</translation>
    </message>
    <message>
        <source>&amp;Search in Files</source>
        <translation>In Date&amp;ien suchen</translation>
    </message>
    <message>
        <source>Set Next Statement</source>
        <translation>Nächste Anweisung festlegen</translation>
    </message>
    <message>
        <source>Goes on from the cursor&apos;s line, without running the lines between</source>
        <translation>Fährt in der Zeile des Cursors fort, ohne die Zeilen dazwischen auszuführen</translation>
    </message>
    <message>
        <source>&amp;Just My Code</source>
        <translation>Nur eigener Code</translation>
    </message>
    <message>
        <source>Break on Thrown Exceptions</source>
        <translation>Bei geworfenen Ausnahmen anhalten</translation>
    </message>
    <message>
        <source>Stop at &amp;main</source>
        <translation>Bei &amp;main anhalten</translation>
    </message>
    <message>
        <source>&amp;GPU</source>
        <translation>&amp;GPU</translation>
    </message>
    <message>
        <source>&amp;Larger Code</source>
        <translation>Code ver&amp;größern</translation>
    </message>
    <message>
        <source>S&amp;maller Code</source>
        <translation>Code ver&amp;kleinern</translation>
    </message>
    <message>
        <source>Code in the &amp;Usual Size</source>
        <translation>Code in &amp;üblicher Größe</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>&amp;Handbuch</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>&amp;Tasten</translation>
    </message>
    <message>
        <source>Run Again and Save This Launch</source>
        <translation>Erneut ausführen und diesen Start sichern</translation>
    </message>
    <message>
        <source>Who Wrote This?</source>
        <translation>Wer hat das geschrieben?</translation>
    </message>
    <message>
        <source>Walk back through three kernels to a bug; needs a GPU</source>
        <translation>Durch drei Kernel zurück zu einem Fehler; braucht eine GPU</translation>
    </message>
    <message>
        <source>Go Backwards</source>
        <translation>Rückwärts</translation>
    </message>
    <message>
        <source>Change the Code</source>
        <translation>Code ändern</translation>
    </message>
    <message>
        <source>Step &amp;Back</source>
        <translation>Schritt &amp;zurück</translation>
    </message>
    <message>
        <source>Step Back &amp;Into</source>
        <translation>Zurück &amp;hinein</translation>
    </message>
    <message>
        <source>Step Back &amp;Out</source>
        <translation>Zurück he&amp;raus</translation>
    </message>
    <message>
        <source>&amp;Continue Backwards</source>
        <translation>Rückwärts &amp;fortsetzen</translation>
    </message>
    <message>
        <source>To this thread&apos;s previous hit of a breakpoint, or to the kernel&apos;s start</source>
        <translation>Zum vorigen Treffer eines Haltepunkts in diesem Thread oder zum Anfang des Kernels</translation>
    </message>
    <message>
        <source>Rebuild This &amp;File for Debugging</source>
        <translation>Diese &amp;Datei zum Debuggen neu übersetzen</translation>
    </message>
    <message>
        <source>Compiles its GPU code with -G, for the kernels that have breakpoints</source>
        <translation>Übersetzt ihren GPU-Code mit -G, für die Kernel mit Haltepunkten</translation>
    </message>
    <message>
        <source>&amp;Rebuild and Replay</source>
        <translation>&amp;Neu übersetzen und wiederholen</translation>
    </message>
    <message>
        <source>Runs this launch again with the file as you have saved it</source>
        <translation>Führt diesen Start noch einmal mit der gespeicherten Datei aus</translation>
    </message>
    <message>
        <source>Re&amp;vert to the Program&apos;s Code</source>
        <translation>&amp;Zurück zum Code des Programms</translation>
    </message>
    <message>
        <source>&amp;Compare with the Other Build</source>
        <translation>Mit dem anderen Build &amp;vergleichen</translation>
    </message>
    <message>
        <source>Runs this launch optimised and with -G, and shows what differs</source>
        <translation>Führt diesen Start optimiert und mit -G aus und zeigt die Unterschiede</translation>
    </message>
    <message>
        <source>A Race Between Streams</source>
        <translation>Ein Wettlauf zwischen Streams</translation>
    </message>
    <message>
        <source>See the wait that is missing; needs a GPU</source>
        <translation>Zeigt, wo das Warten fehlt; braucht eine GPU</translation>
    </message>
    <message>
        <source>Change a &amp;Key…</source>
        <translation>Tastenk&amp;ürzel ändern…</translation>
    </message>
    <message>
        <source>Edit &amp;Here…</source>
        <translation>&amp;Hier bearbeiten…</translation>
    </message>
    <message>
        <source>The file is saved. Until this run ends, the source shows the code that is running.</source>
        <translation>Die Datei ist gespeichert. Bis dieser Lauf endet, zeigt der Quelltext den laufenden Code.</translation>
    </message>
    <message>
        <source>&amp;Join a Job…</source>
        <translation>Einem &amp;Job beitreten…</translation>
    </message>
    <message>
        <source>Ranks on standby, by their Slurm job or their hosts</source>
        <translation>Ränge in Bereitschaft, nach Slurm-Job oder Hosts</translation>
    </message>
    <message>
        <source>Break on Uncaught Python Exceptions and Failed Tests</source>
        <translation>Bei ungefangenen Python-Ausnahmen und fehlgeschlagenen Tests anhalten</translation>
    </message>
    <message>
        <source>Open a Saved Launch…</source>
        <translation>Gespeicherten Start öffnen…</translation>
    </message>
    <message>
        <source>One kernel with its inputs, without its program</source>
        <translation>Ein Kernel mit seinen Eingaben, ohne sein Programm</translation>
    </message>
    <message>
        <source>A Crash</source>
        <translation>Ein Absturz</translation>
    </message>
    <message>
        <source>Ask why, and come to its cause; needs a GPU</source>
        <translation>Nach dem Grund fragen und zur Ursache kommen; braucht eine GPU</translation>
    </message>
    <message>
        <source>Save This Launch…</source>
        <translation>Diesen Start speichern…</translation>
    </message>
    <message>
        <source>As a file that runs without the program. It holds the program&apos;s data and source</source>
        <translation>Als Datei, die ohne das Programm läuft. Sie enthält Daten und Quelltext des Programms</translation>
    </message>
    <message>
        <source>Wh&amp;y?</source>
        <translation>Warum?</translation>
    </message>
    <message>
        <source>Runs the program again, and follows the bad value back to its cause</source>
        <translation>Führt das Programm erneut aus und verfolgt den falschen Wert bis zu seiner Ursache zurück</translation>
    </message>
    <message>
        <source>Compare Runs</source>
        <translation>Läufe vergleichen</translation>
    </message>
    <message>
        <source>Finds the first launch that gives other results in two runs</source>
        <translation>Findet den ersten Start, der in zwei Läufen verschiedene Ergebnisse liefert</translation>
    </message>
    <message>
        <source>What Moves on the GPU</source>
        <translation>Was sich auf der GPU bewegt</translation>
    </message>
    <message>
        <source>The Warp in a Step, and Everything on Continue</source>
        <translation>Der Warp bei einem Schritt, alles beim Fortsetzen</translation>
    </message>
    <message>
        <source>Only the Warp</source>
        <translation>Nur der Warp</translation>
    </message>
    <message>
        <source>Only the Block</source>
        <translation>Nur der Block</translation>
    </message>
    <message>
        <source>Everything, in a Step Too</source>
        <translation>Alles, auch bei einem Schritt</translation>
    </message>
</context>
<context>
    <name>warplight::ModulesPane</name>
    <message>
        <source>generated</source>
        <translation>erzeugt</translation>
    </message>
    <message>
        <source>on the GPU</source>
        <translation>auf der GPU</translation>
    </message>
    <message>
        <source>embedded</source>
        <translation>eingebettet</translation>
    </message>
    <message>
        <source>host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>none</source>
        <translation>keine</translation>
    </message>
    <message>
        <source>lines</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>full</source>
        <translation>voll</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>ja</translation>
    </message>
    <message>
        <source>no</source>
        <translation>nein</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>Modul</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>Wo</translation>
    </message>
    <message>
        <source>Debug</source>
        <translation>Debuggen</translation>
    </message>
    <message>
        <source>PTX</source>
        <translation>PTX</translation>
    </message>
    <message>
        <source>Architecture</source>
        <translation>Architektur</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>Module</translation>
    </message>
</context>
<context>
    <name>warplight::MonitorCopier</name>
    <message>
        <source>The monitor is copied through ssh or a command, from beside Warplight&apos;s own program.</source>
        <translation>Der Monitor wird über ssh oder einen Befehl kopiert und muss neben dem Programm Warplight liegen.</translation>
    </message>
    <message>
        <source>The monitor could not be copied to %1: %2</source>
        <translation>Der Monitor konnte nicht nach %1 kopiert werden: %2</translation>
    </message>
    <message>
        <source>Cannot run %1: %2.</source>
        <translation>%1 kann nicht ausgeführt werden: %2.</translation>
    </message>
</context>
<context>
    <name>warplight::MonitorSession</name>
    <message>
        <source>Attaching is off on this monitor. Start it with --allow-attach.</source>
        <translation>Anhängen ist bei diesem Monitor ausgeschaltet. Starten Sie ihn mit --allow-attach.</translation>
    </message>
    <message>
        <source>The monitor was sent a message that only a monitor sends.</source>
        <translation>Der Monitor hat eine Nachricht erhalten, die nur ein Monitor sendet.</translation>
    </message>
</context>
<context>
    <name>warplight::NameCompleter</name>
    <message>
        <source>Completions</source>
        <translation>Vervollständigungen</translation>
    </message>
</context>
<context>
    <name>warplight::Node</name>
    <message>
        <source>The connection to %1 was lost. %2</source>
        <translation>Die Verbindung zu %1 ist abgerissen. %2</translation>
    </message>
    <message>
        <source>%1 does not answer.</source>
        <translation>%1 antwortet nicht.</translation>
    </message>
</context>
<context>
    <name>warplight::OtherBuffer</name>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>%1 is larger than %2 MiB. Give a smaller shape, or compare with a file.</source>
        <translation>%1 ist größer als %2 MiB. Geben Sie eine kleinere Form an, oder vergleichen Sie mit einer Datei.</translation>
    </message>
</context>
<context>
    <name>warplight::OutputPane</name>
    <message>
        <source>Input for the program (Ctrl+D ends it)</source>
        <translation>Eingabe für das Programm (Strg+D beendet sie)</translation>
    </message>
    <message>
        <source>Only a program that Warplight has launched takes input here.</source>
        <translation>Nur ein von Warplight gestartetes Programm nimmt hier Eingaben an.</translation>
    </message>
    <message>
        <source>
[%1 bytes of output left out]
</source>
        <translation>
[%1 Bytes der Ausgabe ausgelassen]
</translation>
    </message>
    <message>
        <source>Nothing is being debugged.</source>
        <translation>Es wird nichts debuggt.</translation>
    </message>
</context>
<context>
    <name>warplight::Pane</name>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>Nothing is being debugged.</source>
        <translation>Es wird nichts debuggt.</translation>
    </message>
    <message>
        <source>The program is running.</source>
        <translation>Das Programm läuft.</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>Wird gestartet…</translation>
    </message>
</context>
<context>
    <name>warplight::PastPane</name>
    <message>
        <source>Lines</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Values over time</source>
        <translation>Werte im Zeitverlauf</translation>
    </message>
    <message>
        <source>Against another thread</source>
        <translation>Gegen einen anderen Thread</translation>
    </message>
    <message>
        <source>View</source>
        <translation>Ansicht</translation>
    </message>
    <message>
        <source>Variable</source>
        <translation>Variable</translation>
    </message>
    <message>
        <source>Same block</source>
        <translation>Gleicher Block</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>Thread</translation>
    </message>
    <message>
        <source>The lines that the thread has run</source>
        <translation>Die Zeilen, die der Thread ausgeführt hat</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>This launch cannot be replayed. %1</source>
        <translation>Dieser Start lässt sich nicht wiederholen. %1</translation>
    </message>
    <message>
        <source>The focus is on a host thread. Focus on a GPU thread first.</source>
        <translation>Der Fokus liegt auf einem Host-Thread. Setzen Sie ihn zuerst auf einen GPU-Thread.</translation>
    </message>
    <message>
        <source>Record replays this launch to note each line that the thread runs, and then comes back to this line. A step back does so too.</source>
        <translation>„Aufzeichnen“ wiederholt diesen Start, notiert jede Zeile des Threads und kehrt dann zu dieser Zeile zurück. Ein Schritt zurück tut das auch.</translation>
    </message>
    <message>
        <source>Nothing has been recorded.</source>
        <translation>Es wurde nichts aufgezeichnet.</translation>
    </message>
    <message>
        <source>The first %L1 statements are not kept.</source>
        <translation>Die ersten %L1 Anweisungen sind nicht erhalten.</translation>
    </message>
    <message>
        <source>Double-click a line to go there. The faint ones are yet to come.</source>
        <translation>Ein Doppelklick auf eine Zeile führt dorthin. Die blassen kommen erst noch.</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>Each lane&apos;s values, up to its end.</source>
        <translation>Die Werte jeder Lane bis zu ihrem Ende.</translation>
    </message>
    <message>
        <source>Each value that it has had, and the line that gave it.</source>
        <translation>Jeder bisherige Wert und die Zeile, die ihn gesetzt hat.</translation>
    </message>
    <message>
        <source>Give a thread and a block as one to three numbers with commas between them.</source>
        <translation>Geben Sie Thread und Block als ein bis drei Zahlen mit Kommas dazwischen an.</translation>
    </message>
    <message>
        <source>Type a thread, and press Enter.</source>
        <translation>Geben Sie einen Thread ein, und drücken Sie die Eingabetaste.</translation>
    </message>
    <message>
        <source>goes to line %1</source>
        <translation>geht zu Zeile %1</translation>
    </message>
    <message>
        <source>ends</source>
        <translation>endet</translation>
    </message>
    <message>
        <source>the path</source>
        <translation>der Weg</translation>
    </message>
    <message>
        <source>After line</source>
        <translation>Nach Zeile</translation>
    </message>
    <message>
        <source>First differs</source>
        <translation>Erster Unterschied</translation>
    </message>
    <message>
        <source>Both threads take the same path.</source>
        <translation>Beide Threads nehmen denselben Weg.</translation>
    </message>
    <message>
        <source>The values are compared until the paths part.</source>
        <translation>Die Werte werden verglichen, bis sich die Wege trennen.</translation>
    </message>
    <message>
        <source>%1 has not changed in the part that is recorded.</source>
        <translation>%1 hat sich im aufgezeichneten Teil nicht geändert.</translation>
    </message>
    <message>
        <source>%1 is an argument of the launch.</source>
        <translation>%1 ist ein Argument des Starts.</translation>
    </message>
    <message>
        <source>All lanes</source>
        <translation>Alle Lanes</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>Aufzeichnen</translation>
    </message>
    <message>
        <source>The record has no values of %1. It holds the local numbers and pointers of this function, the members of its small structures, and the elements of its arrays that you ask for.</source>
        <translation>Die Aufzeichnung hat keine Werte von %1. Sie enthält die lokalen Zahlen und Zeiger dieser Funktion, die Member ihrer kleinen Strukturen und die Elemente ihrer Arrays, nach denen Sie fragen.</translation>
    </message>
</context>
<context>
    <name>warplight::PastReport</name>
    <message>
        <source>It is not in a kernel.</source>
        <translation>Er liegt nicht in einem Kernel.</translation>
    </message>
    <message>
        <source>The past of this stop cannot be had (%1). %2</source>
        <translation>Die Vergangenheit dieses Halts ist nicht zugänglich (%1). %2</translation>
    </message>
    <message>
        <source>The thread&apos;s past could not be recorded.</source>
        <translation>Die Vergangenheit des Threads ließ sich nicht aufzeichnen.</translation>
    </message>
    <message>
        <source>No kernel, copy or fill has written it.</source>
        <translation>Kein Kernel, keine Kopie und keine Füllung hat es geschrieben.</translation>
    </message>
    <message>
        <source>The writer is not known. %1</source>
        <translation>Der Schreiber ist nicht bekannt. %1</translation>
    </message>
    <message>
        <source>No value of %1 has been recorded before the stop. --history follows a local number or pointer, a member of a local structure, or an element of a local array with constant indices.</source>
        <translation>Vor dem Halt wurde kein Wert von %1 aufgezeichnet. --history verfolgt eine lokale Zahl oder einen lokalen Zeiger, ein Member einer lokalen Struktur oder ein Element eines lokalen Arrays mit konstanten Indizes.</translation>
    </message>
</context>
<context>
    <name>warplight::PickDialog</name>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
</context>
<context>
    <name>warplight::Pipes</name>
    <message>
        <source>Cannot open a pipe for the program: %1.</source>
        <translation>Für das Programm lässt sich keine Pipe öffnen: %1.</translation>
    </message>
</context>
<context>
    <name>warplight::Plot</name>
    <message>
        <source>Plot</source>
        <translation>Diagramm</translation>
    </message>
    <message>
        <source>one element in %1</source>
        <translation>ein Element von %1</translation>
    </message>
</context>
<context>
    <name>warplight::ProcessesPane</name>
    <message>
        <source>Continue</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Anhalten</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Beenden</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>Prozesse</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>Prozess</translation>
    </message>
    <message>
        <source>PID</source>
        <translation>PID</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>When the program starts other processes that use CUDA or your code, they are listed here.</source>
        <translation>Startet das Programm weitere Prozesse, die CUDA oder Ihren Code benutzen, stehen sie hier.</translation>
    </message>
    <message>
        <source>%L1 processes</source>
        <translation>%L1 Prozesse</translation>
    </message>
    <message>
        <source>Acts on the chosen row alone. The toolbar acts on all processes.</source>
        <translation>Wirkt nur auf die gewählte Zeile. Die Werkzeugleiste wirkt auf alle Prozesse.</translation>
    </message>
    <message>
        <source>Choose a process that is stopped.</source>
        <translation>Wählen Sie einen angehaltenen Prozess.</translation>
    </message>
    <message>
        <source>Choose a process that has not ended.</source>
        <translation>Wählen Sie einen Prozess, der nicht beendet ist.</translation>
    </message>
    <message>
        <source>Further groups of ranks have launched other numbers of them.</source>
        <translation>Weitere Gruppen von Rängen haben andere Anzahlen davon gestartet.</translation>
    </message>
    <message>
        <source>No further call</source>
        <translation>Kein weiterer Aufruf</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 auf %2</translation>
    </message>
    <message>
        <source>This run has no debugger. It can only be stopped.</source>
        <translation>Dieser Lauf hat keinen Debugger. Er kann nur beendet werden.</translation>
    </message>
    <message>
        <source>Choose a process that runs.</source>
        <translation>Wählen Sie einen laufenden Prozess.</translation>
    </message>
</context>
<context>
    <name>warplight::ProjectDialog</name>
    <message>
        <source>Project Properties</source>
        <translation>Projekteigenschaften</translation>
    </message>
    <message>
        <source>&amp;Program:</source>
        <translation>&amp;Programm:</translation>
    </message>
    <message>
        <source>Built with nvcc -g -G</source>
        <translation>Gebaut mit nvcc -g -G</translation>
    </message>
    <message>
        <source>Build %1 with &amp;CMake before each launch</source>
        <translation>%1 vor jedem Start mit &amp;CMake bauen</translation>
    </message>
    <message>
        <source>Quotes work as in a shell; nothing is expanded</source>
        <translation>Anführungszeichen wie in einer Shell; nichts wird ersetzt</translation>
    </message>
    <message>
        <source>&amp;Arguments:</source>
        <translation>&amp;Argumente:</translation>
    </message>
    <message>
        <source>&amp;Working directory:</source>
        <translation>Arbeits&amp;verzeichnis:</translation>
    </message>
    <message>
        <source>The project&apos;s folder</source>
        <translation>Der Ordner des Projekts</translation>
    </message>
    <message>
        <source>&amp;Input file:</source>
        <translation>&amp;Eingabedatei:</translation>
    </message>
    <message>
        <source>None: type into the Output pane</source>
        <translation>Keine: Eingabe im Bereich Ausgabe</translation>
    </message>
    <message>
        <source>&amp;Environment:</source>
        <translation>&amp;Umgebung:</translation>
    </message>
    <message>
        <source>NAME=VALUE, one on each line</source>
        <translation>NAME=WERT, je einer pro Zeile</translation>
    </message>
    <message>
        <source>&amp;Source mappings:</source>
        <translation>&amp;Quellzuordnungen:</translation>
    </message>
    <message>
        <source>/where/it/was/built =&gt; /where/it/is/now</source>
        <translation>/wo/es/gebaut/wurde =&gt; /wo/es/jetzt/liegt</translation>
    </message>
    <message>
        <source>Break on every kernel &amp;launch</source>
        <translation>Bei jedem &amp;Kernel-Start anhalten</translation>
    </message>
    <message>
        <source>Break on CUDA API e&amp;rrors</source>
        <translation>Bei CUDA-API-&amp;Fehlern anhalten</translation>
    </message>
    <message>
        <source>&amp;Follow a forked child, and let its parent go</source>
        <translation>Einem Kindpro&amp;zess folgen und den Elternprozess loslassen</translation>
    </message>
    <message>
        <source>Preload the a&amp;gent, which evaluates conditions on the GPU</source>
        <translation>Den A&amp;genten laden, der Bedingungen auf der GPU auswertet</translation>
    </message>
    <message>
        <source>Add -G to kernels that &amp;NVRTC compiles, CuPy&apos;s among them</source>
        <translation>Von &amp;NVRTC übersetzte Kernel mit -G bauen, auch die von CuPy</translation>
    </message>
    <message>
        <source>Off: launches stay asynchronous</source>
        <translation>Aus: Starts bleiben asynchron</translation>
    </message>
    <message>
        <source>Replay b&amp;udget:</source>
        <translation>&amp;Wiederholungsbudget:</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>Bearbeiten…</translation>
    </message>
    <message>
        <source>New…</source>
        <translation>Neu…</translation>
    </message>
    <message>
        <source>&amp;Machine:</source>
        <translation>&amp;Rechner:</translation>
    </message>
    <message>
        <source>Also s&amp;ynchronize:</source>
        <translation>Auch s&amp;ynchronisieren:</translation>
    </message>
    <message>
        <source>Files, folders or patterns such as data/*.bin, one on each line</source>
        <translation>Dateien, Ordner oder Muster wie data/*.bin, je eines pro Zeile</translation>
    </message>
    <message>
        <source>A&amp;bort on synchronize failure</source>
        <translation>Bei Synchronisierungsfehler a&amp;bbrechen</translation>
    </message>
    <message>
        <source>This machine</source>
        <translation>Dieser Rechner</translation>
    </message>
    <message>
        <source>%1 (not set up)</source>
        <translation>%1 (nicht eingerichtet)</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>Durchsuchen…</translation>
    </message>
    <message>
        <source>Choose a Folder</source>
        <translation>Ordner wählen</translation>
    </message>
    <message>
        <source>Choose a File</source>
        <translation>Datei wählen</translation>
    </message>
    <message>
        <source>“%1” in the environment is not NAME=VALUE.</source>
        <translation>„%1“ in der Umgebung hat nicht die Form NAME=WERT.</translation>
    </message>
    <message>
        <source>The source mapping “%1” is not FROM =&gt; TO.</source>
        <translation>Die Quellzuordnung „%1“ hat nicht die Form VON =&gt; NACH.</translation>
    </message>
    <message>
        <source>Output file:</source>
        <translation>Ausgabedatei:</translation>
    </message>
    <message>
        <source>Error file:</source>
        <translation>Fehlerdatei:</translation>
    </message>
    <message>
        <source>Also stop on, such as SIGUSR1</source>
        <translation>Auch anhalten bei, etwa SIGUSR1</translation>
    </message>
    <message>
        <source>Never stop on, such as SIGHUP</source>
        <translation>Nie anhalten bei, etwa SIGHUP</translation>
    </message>
    <message>
        <source>Signals:</source>
        <translation>Signale:</translation>
    </message>
    <message>
        <source>S&amp;top at main</source>
        <translation>Bei main an&amp;halten</translation>
    </message>
    <message>
        <source>Follow free memory</source>
        <translation>Nach freiem Speicher</translation>
    </message>
    <message>
        <source>Replay budget</source>
        <translation>Wiederholungsbudget</translation>
    </message>
    <message>
        <source> MiB, saved before a launch with a breakpoint</source>
        <translation> MiB, gesichert vor einem Start mit Haltepunkt</translation>
    </message>
    <message>
        <source>The budget is at least this, and more where the GPU has room.</source>
        <translation>Das Budget ist mindestens so groß, und größer, wo die GPU Platz hat.</translation>
    </message>
    <message>
        <source>Save every launch that may stop, however slow that is</source>
        <translation>Jeden Start sichern, der anhalten könnte, auch wenn das langsam ist</translation>
    </message>
    <message>
        <source>Run at full speed, and attach the debugger only when it is needed</source>
        <translation>Mit voller Geschwindigkeit ausführen und den Debugger erst bei Bedarf anhängen</translation>
    </message>
</context>
<context>
    <name>warplight::ProjectKeeper</name>
    <message>
        <source>Changes stay in this window, and are saved once that is put right.</source>
        <translation>Änderungen bleiben in diesem Fenster und werden gespeichert, sobald das behoben ist.</translation>
    </message>
</context>
<context>
    <name>warplight::RebuildSequence</name>
    <message>
        <source>The program is running. Pause it first.</source>
        <translation>Das Programm läuft. Halten Sie es zuerst an.</translation>
    </message>
    <message>
        <source>%1 The old code stays.</source>
        <translation>%1 Der alte Code bleibt.</translation>
    </message>
    <message>
        <source>Later launches run the new code. This one cannot be replayed. %1</source>
        <translation>Spätere Starts führen den neuen Code aus. Dieser lässt sich nicht wiederholen. %1</translation>
    </message>
    <message>
        <source>Lines outside the GPU&apos;s functions have changed too. The host&apos;s code stays as it was, until you build the program and restart it.</source>
        <translation>Auch Zeilen außerhalb der GPU-Funktionen wurden geändert. Der Host-Code bleibt, wie er war, bis Sie das Programm bauen und neu starten.</translation>
    </message>
    <message>
        <source>The other machine does not have the edit. This works only if the program is sent from this machine, or if both see the same files.</source>
        <translation>Der andere Rechner hat die Änderung nicht. Das geht nur, wenn das Programm von diesem Rechner gesendet wird oder beide dieselben Dateien sehen.</translation>
    </message>
</context>
<context>
    <name>warplight::Rebuilds</name>
    <message>
        <source>How Is %1 Compiled?</source>
        <translation>Wie wird %1 übersetzt?</translation>
    </message>
    <message>
        <source>The project file has this command. Read it before it runs for the first time.</source>
        <translation>Die Projektdatei enthält diesen Befehl. Lesen Sie ihn, bevor er zum ersten Mal läuft.</translation>
    </message>
    <message>
        <source>No build was found that compiles this file. Give its nvcc command, with the same include folders and definitions. The project keeps it.</source>
        <translation>Es wurde kein Build gefunden, der diese Datei übersetzt. Geben Sie ihren nvcc-Befehl mit denselben Include-Ordnern und Definitionen an. Das Projekt merkt ihn sich.</translation>
    </message>
    <message>
        <source>&amp;Command:</source>
        <translation>&amp;Befehl:</translation>
    </message>
    <message>
        <source>&amp;In the folder:</source>
        <translation>&amp;Im Ordner:</translation>
    </message>
</context>
<context>
    <name>warplight::RecordingMap</name>
    <message>
        <source>Values across the grid</source>
        <translation>Werte im ganzen Grid</translation>
    </message>
    <message>
        <source>Block %1, thread %2: %3</source>
        <translation>Block %1, Thread %2: %3</translation>
    </message>
    <message>
        <source>never got there</source>
        <translation>kam nie dorthin</translation>
    </message>
</context>
<context>
    <name>warplight::RegistersPane</name>
    <message>
        <source>Registers</source>
        <translation>Register</translation>
    </message>
    <message>
        <source>Register</source>
        <translation>Register</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>True in lanes</source>
        <translation>Wahr in Lanes</translation>
    </message>
</context>
<context>
    <name>warplight::RemoteClient</name>
    <message>
        <source>Connecting to %1</source>
        <translation>Verbindung zu %1 wird aufgebaut</translation>
    </message>
    <message>
        <source>Debugging has ended.</source>
        <translation>Das Debuggen ist beendet.</translation>
    </message>
    <message>
        <source>Another dump is still on its way.</source>
        <translation>Ein anderes Speicherabbild ist noch unterwegs.</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>%1 kann nicht geschrieben werden: %2.</translation>
    </message>
    <message>
        <source>The files could not be synchronized. %1</source>
        <translation>Die Dateien konnten nicht synchronisiert werden. %1</translation>
    </message>
    <message>
        <source>Copying the monitor to %1</source>
        <translation>Der Monitor wird nach %1 kopiert</translation>
    </message>
</context>
<context>
    <name>warplight::Report</name>
    <message>
        <source>The debugger has stopped answering.</source>
        <translation>Der Debugger antwortet nicht mehr.</translation>
    </message>
    <message>
        <source>The breakpoint at %1 cannot be set. %2</source>
        <translation>Der Haltepunkt bei %1 lässt sich nicht setzen. %2</translation>
    </message>
    <message>
        <source>Nothing can be recorded at this stop (%1). %2</source>
        <translation>An diesem Halt (%1) lässt sich nichts aufzeichnen. %2</translation>
    </message>
    <message>
        <source>Nothing was recorded. %1</source>
        <translation>Es wurde nichts aufgezeichnet. %1</translation>
    </message>
    <message>
        <source>Name its build&apos;s compile_commands.json with --compile-commands.</source>
        <translation>Nennen Sie die compile_commands.json ihres Builds mit --compile-commands.</translation>
    </message>
    <message>
        <source>The program has ended without a stop. %1</source>
        <translation>Das Programm hat ohne Halt geendet. %1</translation>
    </message>
    <message>
        <source>No kernel of a rebuilt file has been launched.</source>
        <translation>Kein Kernel einer neu übersetzten Datei wurde gestartet.</translation>
    </message>
    <message>
        <source>%L1 bytes of the program&apos;s output did not fit through the connection.</source>
        <translation>%L1 Bytes der Programmausgabe passten nicht durch die Verbindung.</translation>
    </message>
    <message>
        <source>Still running after %1</source>
        <translation>Läuft nach %1 noch</translation>
    </message>
    <message>
        <source>Ended after the saved launch</source>
        <translation>Nach dem gespeicherten Start beendet</translation>
    </message>
</context>
<context>
    <name>warplight::RunSearch</name>
    <message>
        <source>Runs can be compared only on this machine. Save one there, and bring its file here.</source>
        <translation>Läufe lassen sich nur auf diesem Rechner vergleichen. Speichern Sie dort einen, und holen Sie seine Datei hierher.</translation>
    </message>
    <message>
        <source>Taking the fingerprints of the first run</source>
        <translation>Die Fingerabdrücke des ersten Laufs werden genommen</translation>
    </message>
    <message>
        <source>Taking the fingerprints of the second run</source>
        <translation>Die Fingerabdrücke des zweiten Laufs werden genommen</translation>
    </message>
    <message>
        <source>Comparing the runs</source>
        <translation>Die Läufe werden verglichen</translation>
    </message>
    <message>
        <source>The second run was shaken. Unless plain runs differ too, this comes from unwritten memory or from a race.</source>
        <translation>Der zweite Lauf wurde geschüttelt. Sofern sich gewöhnliche Läufe nicht auch unterscheiden, liegt es an ungeschriebenem Speicher oder an einem Wettlauf.</translation>
    </message>
    <message>
        <source>Running the program again, to fetch the result that differs</source>
        <translation>Das Programm läuft erneut, um das abweichende Ergebnis zu holen</translation>
    </message>
    <message>
        <source>Its elements are not known, since further runs have not shown the same difference.</source>
        <translation>Die Elemente sind nicht bekannt, da weitere Läufe nicht denselben Unterschied zeigten.</translation>
    </message>
    <message>
        <source>Its elements are not known, since a file has only fingerprints.</source>
        <translation>Die Elemente sind nicht bekannt, da eine Datei nur Fingerabdrücke enthält.</translation>
    </message>
    <message>
        <source>Running the program again, to find the writer</source>
        <translation>Das Programm läuft erneut, um den Schreiber zu finden</translation>
    </message>
    <message>
        <source>Taking the fingerprints of the run</source>
        <translation>Die Fingerabdrücke des Laufs werden genommen</translation>
    </message>
</context>
<context>
    <name>warplight::RunsPane</name>
    <message>
        <source>The same run again</source>
        <translation>Derselbe Lauf noch einmal</translation>
    </message>
    <message>
        <source>The same run, shaken</source>
        <translation>Derselbe Lauf, geschüttelt</translation>
    </message>
    <message>
        <source>Another build…</source>
        <translation>Ein anderer Build…</translation>
    </message>
    <message>
        <source>A saved run…</source>
        <translation>Ein gespeicherter Lauf…</translation>
    </message>
    <message>
        <source>What to compare with</source>
        <translation>Womit verglichen wird</translation>
    </message>
    <message>
        <source>Tolerances</source>
        <translation>Toleranzen</translation>
    </message>
    <message>
        <source>Relative distances that count as rounding, such as float=1e-4,half=0.01.</source>
        <translation>Relative Abstände, die als Rundung gelten, etwa float=1e-4,half=0.01.</translation>
    </message>
    <message>
        <source>How the relative error grows from the run&apos;s start to its end</source>
        <translation>Wie der relative Fehler vom Anfang des Laufs bis zu seinem Ende wächst</translation>
    </message>
    <message>
        <source>The search was cancelled.</source>
        <translation>Die Suche wurde abgebrochen.</translation>
    </message>
    <message>
        <source>This finds the first launch that gives other results in two runs of your program.</source>
        <translation>Dies findet den ersten Start, der in zwei Läufen Ihres Programms verschiedene Ergebnisse liefert.</translation>
    </message>
    <message>
        <source>No program has been chosen.</source>
        <translation>Es wurde kein Programm gewählt.</translation>
    </message>
    <message>
        <source>The Other Build of the Program</source>
        <translation>Der andere Build des Programms</translation>
    </message>
    <message>
        <source>Open a Saved Run</source>
        <translation>Gespeicherten Lauf öffnen</translation>
    </message>
    <message>
        <source>Saved runs (*.%1);;All files (*)</source>
        <translation>Gespeicherte Läufe (*.%1);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Another command…</source>
        <translation>Ein anderer Befehl…</translation>
    </message>
    <message>
        <source>Runs the program, and keeps its fingerprints in a file for a later comparison</source>
        <translation>Führt das Programm aus und bewahrt seine Fingerabdrücke für einen späteren Vergleich in einer Datei auf</translation>
    </message>
    <message>
        <source>The run&apos;s fingerprints are in %1.</source>
        <translation>Die Fingerabdrücke des Laufs stehen in %1.</translation>
    </message>
    <message>
        <source>Compare Runs</source>
        <translation>Läufe vergleichen</translation>
    </message>
    <message>
        <source>The other program and its arguments. It runs in the project&apos;s folder and environment:</source>
        <translation>Das andere Programm und seine Argumente. Es läuft im Ordner und in der Umgebung des Projekts:</translation>
    </message>
    <message>
        <source>To save a run on another machine, use --save-run.</source>
        <translation>Um einen Lauf auf einem anderen Rechner zu speichern, verwenden Sie --save-run.</translation>
    </message>
    <message>
        <source>Save a Run</source>
        <translation>Einen Lauf speichern</translation>
    </message>
    <message>
        <source>Save a Run…</source>
        <translation>Lauf speichern…</translation>
    </message>
</context>
<context>
    <name>warplight::SavedLaunchPane</name>
    <message>
        <source>Saved Launch</source>
        <translation>Gespeicherter Start</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Choose File → Open a Saved Launch, to see its arguments and buffers here.</source>
        <translation>Wählen Sie Datei → Gespeicherten Start öffnen, um hier seine Argumente und Puffer zu sehen.</translation>
    </message>
    <message>
        <source>Launch %1 of %2, with %3 blocks of %4 threads, saved on sm_%5. Double-click a row to see it.</source>
        <translation>Start %1 von %2, mit %3 Blöcken zu %4 Threads, gespeichert auf sm_%5. Ein Doppelklick zeigt eine Zeile.</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>Argumente</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>Launched from</source>
        <translation>Gestartet von</translation>
    </message>
    <message>
        <source>Sources</source>
        <translation>Quellen</translation>
    </message>
</context>
<context>
    <name>warplight::SeriesPlot</name>
    <message>
        <source>Plot of the values</source>
        <translation>Diagramm der Werte</translation>
    </message>
</context>
<context>
    <name>warplight::Server</name>
    <message>
        <source>Debugging has ended.</source>
        <translation>Das Debuggen ist beendet.</translation>
    </message>
    <message>
        <source>The program has moved on.</source>
        <translation>Das Programm ist weitergelaufen.</translation>
    </message>
    <message>
        <source>Nothing is being debugged.</source>
        <translation>Es wird nichts debuggt.</translation>
    </message>
    <message>
        <source>Cannot make a temporary folder: %1.</source>
        <translation>Ein temporärer Ordner kann nicht angelegt werden: %1.</translation>
    </message>
    <message>
        <source>Nothing handles command %1. This is a fault in Warplight.</source>
        <translation>Nichts bearbeitet den Befehl %1. Das ist ein Fehler in Warplight.</translation>
    </message>
    <message>
        <source>Double-click a rank in the Processes pane to look at it.</source>
        <translation>Doppelklicken Sie im Bereich Prozesse auf einen Rang, um ihn anzusehen.</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>Angehalten</translation>
    </message>
    <message>
        <source>Connecting to %1</source>
        <translation>Verbinde mit %1</translation>
    </message>
</context>
<context>
    <name>warplight::Session</name>
    <message>
        <source>Debugging has moved to another machine.</source>
        <translation>Das Debuggen ist auf einen anderen Rechner gewechselt.</translation>
    </message>
    <message>
        <source>The program has moved on.</source>
        <translation>Das Programm ist weitergelaufen.</translation>
    </message>
</context>
<context>
    <name>warplight::SettingsDialog</name>
    <message>
        <source>Show &amp;values at the ends of source lines</source>
        <translation>&amp;Werte am Ende der Quellzeilen zeigen</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Einstellungen</translation>
    </message>
    <message>
        <source>As the desktop</source>
        <translation>Wie der Desktop</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Hell</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Dunkel</translation>
    </message>
    <message>
        <source>&amp;Theme:</source>
        <translation>&amp;Farbschema:</translation>
    </message>
    <message>
        <source>&amp;Language:</source>
        <translation>&amp;Sprache:</translation>
    </message>
    <message>
        <source>Another language takes effect when Warplight is next started.</source>
        <translation>Eine andere Sprache gilt ab dem nächsten Start von Warplight.</translation>
    </message>
    <message>
        <source>The editor&apos;s command, with {file} and {line}:</source>
        <translation>Der Befehl des Editors, mit {file} und {line}:</translation>
    </message>
    <message>
        <source>&amp;Editor:</source>
        <translation>&amp;Editor:</translation>
    </message>
    <message>
        <source>The usual one</source>
        <translation>Die übliche</translation>
    </message>
    <message>
        <source>&amp;Font for code:</source>
        <translation>Schrift für &amp;Code:</translation>
    </message>
    <message>
        <source> points</source>
        <translation> Punkt</translation>
    </message>
    <message>
        <source>&amp;Size:</source>
        <translation>&amp;Größe:</translation>
    </message>
</context>
<context>
    <name>warplight::SideRun</name>
    <message>
        <source>Warplight has not started this process, so it cannot run it again.</source>
        <translation>Warplight hat diesen Prozess nicht gestartet und kann ihn daher nicht erneut ausführen.</translation>
    </message>
    <message>
        <source>Running the program again</source>
        <translation>Das Programm läuft erneut</translation>
    </message>
</context>
<context>
    <name>warplight::SortedList</name>
    <message>
        <source>Sort by %1</source>
        <translation>Nach %1 sortieren</translation>
    </message>
</context>
<context>
    <name>warplight::SourceEditor</name>
    <message>
        <source>Source of %1</source>
        <translation>Quelltext von %1</translation>
    </message>
    <message>
        <source>GPU threads on this line: %1</source>
        <translation>GPU-Threads in dieser Zeile: %1</translation>
    </message>
    <message>
        <source>&amp;Edit Breakpoint…</source>
        <translation>Haltepunkt &amp;bearbeiten…</translation>
    </message>
    <message>
        <source>Conditional Br&amp;eakpoint…</source>
        <translation>&amp;Bedingter Haltepunkt…</translation>
    </message>
    <message>
        <source>Run to &amp;Here</source>
        <translation>Bis &amp;hierher laufen</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>&amp;Kopieren</translation>
    </message>
    <message>
        <source>Set &amp;Next Statement</source>
        <translation>&amp;Nächste Anweisung festlegen</translation>
    </message>
    <message>
        <source>&amp;Copy Line</source>
        <translation>Zeile &amp;kopieren</translation>
    </message>
</context>
<context>
    <name>warplight::SourceTabs</name>
    <message>
        <source>%1 has no source lines. Choose a frame in the Call Stack, or see the Disassembly.</source>
        <translation>%1 hat keine Quellzeilen. Wählen Sie unter Aufrufe einen Rahmen oder sehen Sie sich den Assembler an.</translation>
    </message>
    <message>
        <source>%1 is newer than the program, so its lines may not match. Rebuild the program.</source>
        <translation>%1 ist neuer als das Programm, die Zeilen passen daher vielleicht nicht. Bauen Sie das Programm neu.</translation>
    </message>
    <message>
        <source>If it has moved, say where: files beside it are then found too.</source>
        <translation>Falls sie verschoben wurde, geben Sie den Ort an: Dateien daneben werden dann auch gefunden.</translation>
    </message>
    <message>
        <source>Locate…</source>
        <translation>Suchen…</translation>
    </message>
    <message>
        <source>Where is %1?</source>
        <translation>Wo ist %1?</translation>
    </message>
    <message>
        <source>No source is open. Ctrl+O opens a file, in which a click beside a line sets a breakpoint.</source>
        <translation>Kein Quelltext ist geöffnet. Strg+O öffnet eine Datei, in der ein Klick neben eine Zeile einen Haltepunkt setzt.</translation>
    </message>
    <message>
        <source>Choose an Encoding</source>
        <translation>Kodierung wählen</translation>
    </message>
    <message>
        <source>Choose Encoding…</source>
        <translation>Kodierung wählen…</translation>
    </message>
    <message>
        <source>%1 is not UTF-8, so some of its characters cannot be shown.</source>
        <translation>%1 ist nicht UTF-8, daher lassen sich manche Zeichen nicht anzeigen.</translation>
    </message>
    <message>
        <source>%1 is read as %2.</source>
        <translation>%1 wird als %2 gelesen.</translation>
    </message>
    <message>
        <source>These are the values from the record, just before the line with the cursor.</source>
        <translation>Das sind die Werte aus der Aufzeichnung, unmittelbar vor der Zeile mit dem Cursor.</translation>
    </message>
    <message>
        <source>%1 is newer than the program, so its rebuilt kernels may differ from the program&apos;s own.</source>
        <translation>%1 ist neuer als das Programm, daher können sich seine neu übersetzten Kernel von denen des Programms unterscheiden.</translation>
    </message>
</context>
<context>
    <name>warplight::SourcesPane</name>
    <message>
        <source>Search in files</source>
        <translation>In Dateien suchen</translation>
    </message>
    <message>
        <source>Source files</source>
        <translation>Quelldateien</translation>
    </message>
    <message>
        <source>The program names no source files. Build it with -g.</source>
        <translation>Das Programm nennt keine Quelldateien. Bauen Sie es mit -g.</translation>
    </message>
    <message>
        <source>The program&apos;s source files are listed here once it has stopped. F10 stops it at main.</source>
        <translation>Die Quelldateien des Programms stehen hier, sobald es angehalten hat. F10 hält es bei main an.</translation>
    </message>
</context>
<context>
    <name>warplight::StackPane</name>
    <message>
        <source>Call stack</source>
        <translation>Aufrufliste</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>Funktion</translation>
    </message>
    <message>
        <source>Location</source>
        <translation>Ort</translation>
    </message>
    <message>
        <source>The host&apos;s stack at the time of the launch. Its variables are no longer known.</source>
        <translation>Die Aufrufliste des Hosts zur Zeit des Starts. Ihre Variablen sind nicht mehr bekannt.</translation>
    </message>
    <message>
        <source>GPU block %1, thread %2</source>
        <translation>GPU-Block %1, Thread %2</translation>
    </message>
    <message>
        <source>Host thread %1  %2</source>
        <translation>Host-Thread %1  %2</translation>
    </message>
    <message>
        <source>Library frames</source>
        <translation>Bibliotheksrahmen</translation>
    </message>
    <message>
        <source>Only the innermost %1 frames are shown.</source>
        <translation>Nur die innersten %1 Rahmen werden gezeigt.</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>%1 host threads</source>
        <translation>%1 Host-Threads</translation>
    </message>
    <message>
        <source>The Python code that this thread is running.</source>
        <translation>Der Python-Code, den dieser Thread ausführt.</translation>
    </message>
</context>
<context>
    <name>warplight::StartPage</name>
    <message>
        <source>Start</source>
        <translation>Beginnen</translation>
    </message>
    <message>
        <source>Demos</source>
        <translation>Demos</translation>
    </message>
    <message>
        <source>Debug host and GPU code in one window. Demos run live on a GPU, and from a core dump without one.</source>
        <translation>Host- und GPU-Code in einem Fenster debuggen. Demos laufen live auf einer GPU, ohne GPU aus einem Speicherabbild.</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>Zuletzt verwendet</translation>
    </message>
    <message>
        <source>Programs and projects that you debug appear here.</source>
        <translation>Programme und Projekte, die Sie debuggen, erscheinen hier.</translation>
    </message>
</context>
<context>
    <name>warplight::StatusLine</name>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>On %1</source>
        <translation>Auf %1</translation>
    </message>
    <message>
        <source>Cancel Debug Startup</source>
        <translation>Debug-Start abbrechen</translation>
    </message>
    <message>
        <source>Pauses the program</source>
        <translation>Hält das Programm an</translation>
    </message>
    <message>
        <source>Stops debugging</source>
        <translation>Beendet das Debuggen</translation>
    </message>
    <message>
        <source>Not debugging</source>
        <translation>Kein Debuggen</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>Wird gestartet…</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Läuft</translation>
    </message>
    <message>
        <source>Running · %1</source>
        <translation>Läuft · %1</translation>
    </message>
    <message>
        <source>%1, block %2, thread %3</source>
        <translation>%1, Block %2, Thread %3</translation>
    </message>
    <message>
        <source>host thread %1</source>
        <translation>Host-Thread %1</translation>
    </message>
    <message>
        <source>A step moves warp %1; calls and barriers let others run</source>
        <translation>Ein Schritt bewegt Warp %1; Aufrufe und Barrieren lassen andere laufen</translation>
    </message>
    <message>
        <source>Edited code is running</source>
        <translation>Geänderter Code läuft</translation>
    </message>
    <message>
        <source>Debug → What Moves on the GPU changes this.</source>
        <translation>Debuggen → Was sich auf der GPU bewegt ändert das.</translation>
    </message>
    <message>
        <source>Only warp %1 moves; the rest is frozen</source>
        <translation>Nur Warp %1 bewegt sich; der Rest ist eingefroren</translation>
    </message>
    <message>
        <source>Only this block moves; the rest is frozen</source>
        <translation>Nur dieser Block bewegt sich; der Rest ist eingefroren</translation>
    </message>
    <message>
        <source>Everything moves, in a step too</source>
        <translation>Alles bewegt sich, auch bei einem Schritt</translation>
    </message>
    <message>
        <source>%1, program %2</source>
        <translation>%1, Programm %2</translation>
    </message>
    <message>
        <source>A step moves this program</source>
        <translation>Ein Schritt bewegt dieses Programm</translation>
    </message>
</context>
<context>
    <name>warplight::SyncSender</name>
    <message>
        <source>More than %L1 files are listed.</source>
        <translation>Es sind mehr als %L1 Dateien aufgeführt.</translation>
    </message>
    <message>
        <source>Nothing matches “%1” in %2.</source>
        <translation>In %2 passt nichts zu „%1“.</translation>
    </message>
    <message numerus="yes">
        <source>Comparing %n file(s)</source>
        <translation>
            <numerusform>%n Datei wird verglichen</numerusform>
            <numerusform>%n Dateien werden verglichen</numerusform>
        </translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>%1 kann nicht gelesen werden: %2.</translation>
    </message>
    <message>
        <source>%1 changed while it was being sent.</source>
        <translation>%1 hat sich während des Sendens geändert.</translation>
    </message>
    <message>
        <source>Sending %1: %2 of %3</source>
        <translation>%1 wird gesendet: %2 von %3</translation>
    </message>
</context>
<context>
    <name>warplight::TensorsPane</name>
    <message>
        <source>Tensors</source>
        <translation>Tensoren</translation>
    </message>
    <message>
        <source>Probably launch %1, of %2 from %3.</source>
        <translation>Wahrscheinlich Start %1, von %2 aus %3.</translation>
    </message>
    <message>
        <source>Launch %1, of %2 from %3.</source>
        <translation>Start %1, von %2 aus %3.</translation>
    </message>
    <message>
        <source>Not contiguous: %1.</source>
        <translation>Nicht zusammenhängend: %1.</translation>
    </message>
    <message>
        <source>Python has gone on, so other tensors may have this memory by now.</source>
        <translation>Python ist weitergelaufen, daher kann dieser Speicher inzwischen anderen Tensoren gehören.</translation>
    </message>
    <message>
        <source>Further pointers that are not listed: %L1.</source>
        <translation>Weitere Zeiger, die nicht aufgeführt sind: %L1.</translation>
    </message>
    <message>
        <source>The kernel was given %1.</source>
        <translation>Der Kernel hat %1 erhalten.</translation>
    </message>
    <message>
        <source>That pointer lies within a structure, where it may be left over from an earlier launch.</source>
        <translation>Dieser Zeiger liegt in einer Struktur, wo er von einem früheren Start übrig sein kann.</translation>
    </message>
    <message>
        <source>No variable was found for it. It may be a temporary, or its function may have returned.</source>
        <translation>Dafür wurde keine Variable gefunden. Es kann ein Zwischenwert sein, oder seine Funktion ist zurückgekehrt.</translation>
    </message>
    <message>
        <source>%1 is a variable of %2.</source>
        <translation>%1 ist eine Variable von %2.</translation>
    </message>
    <message>
        <source>Several variables hold this memory, and it is not known which of them was passed.</source>
        <translation>Mehrere Variablen halten diesen Speicher, und es ist nicht bekannt, welche übergeben wurde.</translation>
    </message>
    <message>
        <source>It is not contiguous. A kernel that is not also given its strides reads the wrong elements.</source>
        <translation>Er ist nicht zusammenhängend. Ein Kernel, der nicht auch seine Schrittweiten erhält, liest die falschen Elemente.</translation>
    </message>
    <message>
        <source>within %1</source>
        <translation>in %1</translation>
    </message>
    <message>
        <source>none found</source>
        <translation>keine gefunden</translation>
    </message>
    <message>
        <source>%1, at element %2</source>
        <translation>%1, bei Element %2</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>None of its arguments points into GPU memory.</source>
        <translation>Keines seiner Argumente zeigt in den GPU-Speicher.</translation>
    </message>
    <message>
        <source>Variable</source>
        <translation>Variable</translation>
    </message>
    <message>
        <source>Argument</source>
        <translation>Argument</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Strides</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>Range now</source>
        <translation>Wertebereich jetzt</translation>
    </message>
    <message>
        <source>Without a variable, the type and shape of this memory are not known.</source>
        <translation>Ohne eine Variable sind Typ und Form dieses Speichers nicht bekannt.</translation>
    </message>
    <message>
        <source>%1 cannot be drawn as one table of plain numbers.</source>
        <translation>%1 lässt sich nicht als eine Tabelle einfacher Zahlen darstellen.</translation>
    </message>
    <message>
        <source>not read</source>
        <translation>nicht gelesen</translation>
    </message>
</context>
<context>
    <name>warplight::Terminal</name>
    <message>
        <source>Cannot open a terminal for the program: %1.</source>
        <translation>Für das Programm kann kein Terminal geöffnet werden: %1.</translation>
    </message>
</context>
<context>
    <name>warplight::TextPane</name>
    <message>
        <source>
[Output came too fast to keep. The newest follows.]
</source>
        <translation>
[Die Ausgabe kam zu schnell. Es folgt das Neueste.]
</translation>
    </message>
</context>
<context>
    <name>warplight::TimelinePane</name>
    <message>
        <source>Choose Debug → Run with Trace to see kernels and copies on a timeline.</source>
        <translation>Wählen Sie Debuggen → Mit Trace ausführen, um Kernel und Kopien auf einer Zeitleiste zu sehen.</translation>
    </message>
    <message>
        <source>The timeline appears when the program ends, or when you stop it.</source>
        <translation>Die Zeitleiste erscheint, wenn das Programm endet oder Sie es beenden.</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>The program did nothing on the GPU.</source>
        <translation>Das Programm hat auf der GPU nichts getan.</translation>
    </message>
    <message>
        <source>The first %L1 of %L2 events.</source>
        <translation>Die ersten %L1 von %L2 Ereignissen.</translation>
    </message>
    <message>
        <source>Events: %L1.</source>
        <translation>Ereignisse: %L1.</translation>
    </message>
    <message>
        <source>The wheel zooms. Double-click a kernel to debug that launch.</source>
        <translation>Das Mausrad zoomt. Ein Doppelklick auf einen Kernel debuggt diesen Start.</translation>
    </message>
    <message>
        <source>The last %L1 of %L2 events.</source>
        <translation>Die letzten %L1 von %L2 Ereignissen.</translation>
    </message>
    <message>
        <source>They stand in the order of the calls. An arrow is a wait, and a dashed line a race.</source>
        <translation>Sie stehen in der Reihenfolge der Aufrufe. Ein Pfeil ist ein Warten, eine gestrichelte Linie ein Wettlauf.</translation>
    </message>
</context>
<context>
    <name>warplight::TimelineView</name>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>%1 returned %2</source>
        <translation>%1 lieferte %2</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
    <message>
        <source>%1, launch %2</source>
        <translation>%1, Start %2</translation>
    </message>
    <message>
        <source>%1, in a graph</source>
        <translation>%1, in einem Graphen</translation>
    </message>
    <message>
        <source>%1: it failed, was captured into a graph, or had not been timed when the program ended</source>
        <translation>%1: fehlgeschlagen, in einen Graphen aufgenommen oder bei Programmende noch nicht gemessen</translation>
    </message>
    <message>
        <source>%1: %2, at %3</source>
        <translation>%1: %2, bei %3</translation>
    </message>
    <message>
        <source>%1: it races with %2</source>
        <translation>%1: Wettlauf mit %2</translation>
    </message>
    <message>
        <source>A wait for %1</source>
        <translation>Warten auf %1</translation>
    </message>
</context>
<context>
    <name>warplight::Tr</name>
    <message>
        <source>Debugs host and GPU code of a CUDA program in one window.</source>
        <translation>Debuggt Host- und GPU-Code eines CUDA-Programms in einem Fenster.</translation>
    </message>
    <message>
        <source>The program to debug, and its arguments.</source>
        <translation>Das zu debuggende Programm und seine Argumente.</translation>
    </message>
    <message>
        <source>Show this help.</source>
        <translation>Diese Hilfe zeigen.</translation>
    </message>
    <message>
        <source>Show the version.</source>
        <translation>Die Version zeigen.</translation>
    </message>
    <message>
        <source>Attach to a running process.</source>
        <translation>An einen laufenden Prozess anhängen.</translation>
    </message>
    <message>
        <source>Open a GPU or host core dump. Give it twice for one of each.</source>
        <translation>Ein GPU- oder Host-Speicherabbild öffnen. Zweimal angeben für je eines.</translation>
    </message>
    <message>
        <source>Open a project, or the first entry of a launch.json.</source>
        <translation>Ein Projekt oder den ersten Eintrag einer launch.json öffnen.</translation>
    </message>
    <message>
        <source>Break at &apos;FILE:LINE [if CONDITION]&apos; or at a function. Repeatable.</source>
        <translation>Bei &apos;DATEI:ZEILE [if BEDINGUNG]&apos; oder einer Funktion anhalten. Wiederholbar.</translation>
    </message>
    <message>
        <source>Watch an expression. Repeatable.</source>
        <translation>Einen Ausdruck beobachten. Wiederholbar.</translation>
    </message>
    <message>
        <source>Focus on this block at the stop.</source>
        <translation>Beim Halt den Fokus auf diesen Block setzen.</translation>
    </message>
    <message>
        <source>Focus on this thread at the stop.</source>
        <translation>Beim Halt den Fokus auf diesen Thread setzen.</translation>
    </message>
    <message>
        <source>Look here for sources that have moved. Repeatable.</source>
        <translation>Hier nach verschobenen Quellen suchen. Wiederholbar.</translation>
    </message>
    <message>
        <source>The cuda-gdb or gdb to use.</source>
        <translation>Der zu verwendende cuda-gdb oder gdb.</translation>
    </message>
    <message>
        <source>Debug on ssh://[USER@]HOST[:PORT], or through the monitor that listens at HOST[:PORT].</source>
        <translation>Auf ssh://[BENUTZER@]HOST[:PORT] debuggen, oder über den Monitor, der auf HOST[:PORT] lauscht.</translation>
    </message>
    <message>
        <source>Debug through a command such as &apos;docker exec -i box&apos;.</source>
        <translation>Über einen Befehl wie &apos;docker exec -i box&apos; debuggen.</translation>
    </message>
    <message>
        <source>The key of a listening monitor.</source>
        <translation>Der Schlüssel eines lauschenden Monitors.</translation>
    </message>
    <message>
        <source>The monitor&apos;s path on the other machine.</source>
        <translation>Der Pfad des Monitors auf dem anderen Rechner.</translation>
    </message>
    <message>
        <source>Copy the monitor to the other machine, and end.</source>
        <translation>Den Monitor auf den anderen Rechner kopieren und enden.</translation>
    </message>
    <message>
        <source>Send these files there too. Repeatable.</source>
        <translation>Auch diese Dateien dorthin senden. Wiederholbar.</translation>
    </message>
    <message>
        <source>Send nothing: both machines see the same files.</source>
        <translation>Nichts senden: Beide Rechner sehen dieselben Dateien.</translation>
    </message>
    <message>
        <source>Preload nothing into the program. Conditions in kernels are then slow.</source>
        <translation>Nichts ins Programm laden. Bedingungen in Kerneln sind dann langsam.</translation>
    </message>
    <message>
        <source>Add -G to kernels that NVRTC compiles, CuPy&apos;s among them.</source>
        <translation>Von NVRTC übersetzte Kernel mit -G bauen, auch die von CuPy.</translation>
    </message>
    <message>
        <source>Run at full speed without the debugger, and record kernels, copies and failed calls.</source>
        <translation>Ohne Debugger mit voller Geschwindigkeit laufen und Kernel, Kopien und fehlgeschlagene Aufrufe aufzeichnen.</translation>
    </message>
    <message>
        <source>Without a window: record an expression for every thread of the first launch that comes to the line.</source>
        <translation>Ohne Fenster: einen Ausdruck für jeden Thread des ersten Starts aufzeichnen, der die Zeile erreicht.</translation>
    </message>
    <message>
        <source>Where those values go.</source>
        <translation>Wohin diese Werte geschrieben werden.</translation>
    </message>
    <message>
        <source>In a loop: which of a thread&apos;s arrivals at the line.</source>
        <translation>In einer Schleife: die wievielte Ankunft eines Threads an der Zeile.</translation>
    </message>
    <message>
        <source>Only these flat block numbers.</source>
        <translation>Nur diese flachen Blocknummern.</translation>
    </message>
    <message>
        <source>Run the program with the agent and no debugger, to attach later.</source>
        <translation>Das Programm mit dem Agenten und ohne Debugger ausführen, um später anzuhängen.</translation>
    </message>
    <message>
        <source>Without a window: run to the first stop, print it, and end.</source>
        <translation>Ohne Fenster: bis zum ersten Halt laufen, ihn ausgeben und enden.</translation>
    </message>
    <message>
        <source>Save the window once the first stop fills it, and end.</source>
        <translation>Das Fenster speichern, sobald der erste Halt es füllt, und enden.</translation>
    </message>
    <message>
        <source>Check the debugger, driver, GPU and attach rights.</source>
        <translation>Debugger, Treiber, GPU und die Rechte zum Anhängen prüfen.</translation>
    </message>
    <message>
        <source>--%1 takes X[,Y[,Z]], not “%2”.</source>
        <translation>--%1 erwartet X[,Y[,Z]], nicht „%2“.</translation>
    </message>
    <message>
        <source>Cannot import %1. %2</source>
        <translation>%1 kann nicht importiert werden. %2</translation>
    </message>
    <message>
        <source>Give only one of --remote and --remote-command.</source>
        <translation>Geben Sie nur eines von --remote und --remote-command an.</translation>
    </message>
    <message>
        <source>Name the other machine with --remote or --remote-command.</source>
        <translation>Nennen Sie den anderen Rechner mit --remote oder --remote-command.</translation>
    </message>
    <message>
        <source>Until then, this machine is used.</source>
        <translation>Bis dahin wird dieser Rechner benutzt.</translation>
    </message>
    <message>
        <source>Name one thing to debug: a program, --attach, --core or --project.</source>
        <translation>Nennen Sie genau eines: ein Programm, --attach, --core oder --project.</translation>
    </message>
    <message>
        <source>--attach takes a process number, not “%1”.</source>
        <translation>--attach erwartet eine Prozessnummer, nicht „%1“.</translation>
    </message>
    <message>
        <source>--trace needs a program after --, or --project.</source>
        <translation>--trace braucht ein Programm nach -- oder --project.</translation>
    </message>
    <message>
        <source>--record and --record-to go together.</source>
        <translation>--record und --record-to gehören zusammen.</translation>
    </message>
    <message>
        <source>--record takes &apos;FILE:LINE EXPRESSION&apos;, not “%1”.</source>
        <translation>--record erwartet &apos;DATEI:ZEILE AUSDRUCK&apos;, nicht „%1“.</translation>
    </message>
    <message>
        <source>--record-pass takes “first”, “last” or a number from 1, not “%1”.</source>
        <translation>--record-pass erwartet „first“, „last“ oder eine Zahl ab 1, nicht „%1“.</translation>
    </message>
    <message>
        <source>--record-blocks takes FIRST-LAST, not “%1”.</source>
        <translation>--record-blocks erwartet ERSTER-LETZTER, nicht „%1“.</translation>
    </message>
    <message>
        <source>--record needs a program that runs under the debugger.</source>
        <translation>--record braucht ein Programm, das unter dem Debugger läuft.</translation>
    </message>
    <message>
        <source>Cannot write to %1.</source>
        <translation>In %1 kann nicht geschrieben werden.</translation>
    </message>
    <message>
        <source>The source directory %1 does not exist.</source>
        <translation>Das Quellverzeichnis %1 existiert nicht.</translation>
    </message>
    <message>
        <source>Give only one of --report, --screenshot and --doctor.</source>
        <translation>Geben Sie nur eines von --report, --screenshot und --doctor an.</translation>
    </message>
    <message>
        <source>--report needs something to debug: a program after --, --attach, --core or --project.</source>
        <translation>--report braucht etwas zum Debuggen: ein Programm nach --, --attach, --core oder --project.</translation>
    </message>
    <message>
        <source>--standby takes a program after --, and no other option.</source>
        <translation>--standby erwartet ein Programm nach -- und keine weitere Option.</translation>
    </message>
    <message>
        <source>Choose a Target</source>
        <translation>Ziel wählen</translation>
    </message>
    <message>
        <source>Running CMake…</source>
        <translation>CMake läuft…</translation>
    </message>
    <message>
        <source>Cannot run %1: %2.</source>
        <translation>%1 kann nicht ausgeführt werden: %2.</translation>
    </message>
    <message>
        <source>%1 failed: %2</source>
        <translation>%1 ist fehlgeschlagen: %2</translation>
    </message>
    <message>
        <source>Choose the Folder That You Open in VS Code</source>
        <translation>Wählen Sie den Ordner, den Sie in VS Code öffnen</translation>
    </message>
    <message>
        <source>Choose a Configuration</source>
        <translation>Konfiguration wählen</translation>
    </message>
    <message>
        <source>ssh asks</source>
        <translation>ssh fragt</translation>
    </message>
    <message>
        <source>There is no display. Set DISPLAY, or use --report.</source>
        <translation>Es gibt keine Anzeige. Setzen Sie DISPLAY oder verwenden Sie --report.</translation>
    </message>
    <message>
        <source>Go to File</source>
        <translation>Gehe zu Datei</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>Befehle</translation>
    </message>
    <message>
        <source>Open in Editor</source>
        <translation>Im Editor öffnen</translation>
    </message>
    <message>
        <source>The editor&apos;s command, with {file} and {line}:</source>
        <translation>Der Befehl des Editors, mit {file} und {line}:</translation>
    </message>
    <message>
        <source>%1 at %2:%3</source>
        <translation>%1 bei %2:%3</translation>
    </message>
    <message>
        <source>lanes: %1</source>
        <translation>Lanes: %1</translation>
    </message>
    <message>
        <source>Focus: %1, block %2, thread %3
</source>
        <translation>Fokus: %1, Block %2, Thread %3
</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>Befunde</translation>
    </message>
    <message>
        <source>Call stack</source>
        <translation>Aufrufliste</translation>
    </message>
    <message>
        <source>Recording</source>
        <translation>Aufzeichnung</translation>
    </message>
    <message>
        <source>Launched from</source>
        <translation>Gestartet von</translation>
    </message>
    <message>
        <source>Trace: start and duration in µs</source>
        <translation>Trace: Beginn und Dauer in µs</translation>
    </message>
    <message>
        <source>Locals</source>
        <translation>Lokale</translation>
    </message>
    <message>
        <source>Watches</source>
        <translation>Ausdrücke</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>%1: grid %2, block %3, resident blocks: %4</source>
        <translation>%1: Grid %2, Block %3, residente Blöcke: %4</translation>
    </message>
    <message>
        <source>Threads by line</source>
        <translation>Threads nach Zeile</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Ausgabe</translation>
    </message>
    <message>
        <source>In the arguments, the %1 at column %2 is not closed.</source>
        <translation>In den Argumenten wird das %1 in Spalte %2 nicht geschlossen.</translation>
    </message>
    <message>
        <source>“%1” has no condition after “if”.</source>
        <translation>„%1“ hat nach „if“ keine Bedingung.</translation>
    </message>
    <message>
        <source>“%1” needs a line number of 1 or more after the colon.</source>
        <translation>„%1“ braucht nach dem Doppelpunkt eine Zeilennummer ab 1.</translation>
    </message>
    <message>
        <source>“%1” is neither FILE:LINE nor a function.</source>
        <translation>„%1“ ist weder DATEI:ZEILE noch eine Funktion.</translation>
    </message>
    <message>
        <source>“%1” is not a number that %2 can hold.</source>
        <translation>„%1“ ist keine Zahl, die %2 aufnehmen kann.</translation>
    </message>
    <message>
        <source>It has no executable target.</source>
        <translation>Es hat kein ausführbares Ziel.</translation>
    </message>
    <message>
        <source>error %1</source>
        <translation>Fehler %1</translation>
    </message>
    <message>
        <source>It is larger than %1 MiB.</source>
        <translation>Die Datei ist größer als %1 MiB.</translation>
    </message>
    <message>
        <source>It is not UTF-8 text.</source>
        <translation>Die Datei ist kein UTF-8-Text.</translation>
    </message>
    <message>
        <source>Line %1 is not JSON: %2.</source>
        <translation>Zeile %1 ist kein JSON: %2.</translation>
    </message>
    <message>
        <source>It attaches. Use File → Attach to a Process.</source>
        <translation>Der Eintrag hängt sich an. Verwenden Sie Datei → An Prozess anhängen.</translation>
    </message>
    <message>
        <source>It has no “program”.</source>
        <translation>Der Eintrag hat kein „program“.</translation>
    </message>
    <message>
        <source>It uses %1, which only VS Code can fill in.</source>
        <translation>Der Eintrag verwendet %1, das nur VS Code ausfüllen kann.</translation>
    </message>
    <message>
        <source>“%1” must be %2.</source>
        <translation>„%1“ muss %2 sein.</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>eine Zeichenkette</translation>
    </message>
    <message>
        <source>The command is empty.</source>
        <translation>Der Befehl ist leer.</translation>
    </message>
    <message>
        <source>“%1” is neither ssh://[USER@]HOST[:PORT] nor HOST[:PORT].</source>
        <translation>„%1“ ist weder ssh://[BENUTZER@]HOST[:PORT] noch HOST[:PORT].</translation>
    </message>
    <message>
        <source>There is no connection named “%1”. Add it in the project&apos;s properties.</source>
        <translation>Es gibt keine Verbindung namens „%1“. Legen Sie sie in den Projekteigenschaften an.</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true oder false</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>eine Zahl</translation>
    </message>
    <message>
        <source>a whole number of %1 or more</source>
        <translation>eine ganze Zahl ab %1</translation>
    </message>
    <message>
        <source>coordinates such as &quot;1,0,0&quot;</source>
        <translation>eine Koordinate wie &quot;1,0,0&quot;</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>ein Objekt</translation>
    </message>
    <message>
        <source>a list of strings</source>
        <translation>eine Liste von Zeichenketten</translation>
    </message>
    <message>
        <source>a list of objects</source>
        <translation>eine Liste von Objekten</translation>
    </message>
    <message>
        <source>Each breakpoint needs “file” and “line”, or “function”, or “data”.</source>
        <translation>Jeder Haltepunkt braucht „file“ und „line“ oder „function“ oder „data“.</translation>
    </message>
    <message>
        <source>It has no “version”, so it is not a Warplight project.</source>
        <translation>Die Datei hat keine „version“ und ist daher kein Warplight-Projekt.</translation>
    </message>
    <message>
        <source>It has version %1, and needs a newer Warplight.</source>
        <translation>Die Datei hat Version %1 und braucht ein neueres Warplight.</translation>
    </message>
    <message>
        <source>Cannot open the project %1. %2</source>
        <translation>Das Projekt %1 kann nicht geöffnet werden. %2</translation>
    </message>
    <message>
        <source>This points into GPU memory, which only cuda-gdb can read.</source>
        <translation>Dies zeigt in GPU-Speicher, den nur cuda-gdb lesen kann.</translation>
    </message>
    <message>
        <source>This would change the program. Edit the value instead, or use the Console.</source>
        <translation>Das würde das Programm ändern. Bearbeiten Sie stattdessen den Wert oder verwenden Sie die Konsole.</translation>
    </message>
    <message>
        <source>The assert&apos;s handler has reused its register. Break on this line to see it.</source>
        <translation>Die Assert-Behandlung hat sein Register überschrieben. Halten Sie in dieser Zeile an, um es zu sehen.</translation>
    </message>
    <message>
        <source>“%1” lives on the GPU, and the host only has a placeholder. It can be read once one of its kernels has been launched.</source>
        <translation>„%1“ liegt auf der GPU, der Host hat nur einen Platzhalter. Es ist lesbar, sobald einer seiner Kernel gestartet wurde.</translation>
    </message>
    <message>
        <source>The focus is on a host thread, which has no warp.</source>
        <translation>Der Fokus liegt auf einem Host-Thread, der keinen Warp hat.</translation>
    </message>
    <message>
        <source>This lane is not in %1.</source>
        <translation>Diese Lane ist nicht in %1.</translation>
    </message>
    <message>
        <source>%1 is not a pointer or an array.</source>
        <translation>%1 ist weder ein Zeiger noch ein Array.</translation>
    </message>
    <message>
        <source>The allocation ends.</source>
        <translation>Der angelegte Speicher endet hier.</translation>
    </message>
    <message>
        <source>A core dump cannot be changed.</source>
        <translation>Ein Speicherabbild lässt sich nicht ändern.</translation>
    </message>
    <message>
        <source>%1 was built without -G, so it has no lines or variables.</source>
        <translation>%1 wurde ohne -G gebaut und hat daher weder Zeilen noch Variablen.</translation>
    </message>
    <message>
        <source>%1 was built without -g, so its host code has no lines or variables. Add -g, or in CMake set CMAKE_BUILD_TYPE to Debug.</source>
        <translation>%1 wurde ohne -g gebaut, sein Host-Code hat daher weder Zeilen noch Variablen. Ergänzen Sie -g oder setzen Sie in CMake CMAKE_BUILD_TYPE auf Debug.</translation>
    </message>
    <message>
        <source>GPU code in %1</source>
        <translation>GPU-Code in %1</translation>
    </message>
    <message>
        <source>An assertion failed at %1.</source>
        <translation>Eine Zusicherung ist bei %1 fehlgeschlagen.</translation>
    </message>
    <message>
        <source>The assertion “%1” failed at %2.</source>
        <translation>Die Zusicherung „%1“ ist bei %2 fehlgeschlagen.</translation>
    </message>
    <message>
        <source>It was thread %1 of block %2.</source>
        <translation>Es war Thread %1 von Block %2.</translation>
    </message>
    <message>
        <source>At %1, %2.</source>
        <translation>Bei %1: %2.</translation>
    </message>
    <message>
        <source>The driver says: %1.</source>
        <translation>Der Treiber meldet: %1.</translation>
    </message>
    <message>
        <source>It launched %1 with grid %2, block %3 and %4 bytes of dynamic shared memory.</source>
        <translation>Gestartet wurde %1 mit Grid %2, Block %3 und %4 Bytes dynamischem gemeinsamem Speicher.</translation>
    </message>
    <message>
        <source>The program holds GPU code for %1 only. Build it with -arch=native.</source>
        <translation>Das Programm enthält GPU-Code nur für %1. Bauen Sie es mit -arch=native.</translation>
    </message>
    <message>
        <source>In block %1</source>
        <translation>In Block %1</translation>
    </message>
    <message>
        <source>In each of %1 blocks</source>
        <translation>In jedem von %1 Blöcken</translation>
    </message>
    <message>
        <source>a read of %1 bytes</source>
        <translation>Lesen von %1 Bytes</translation>
    </message>
    <message>
        <source>a write of %1 bytes</source>
        <translation>Schreiben von %1 Bytes</translation>
    </message>
    <message>
        <source>an atomic update of %1 bytes</source>
        <translation>atomaren Ändern von %1 Bytes</translation>
    </message>
    <message>
        <source>That is %1.</source>
        <translation>Lage: %1.</translation>
    </message>
    <message>
        <source>%1 at %2, in block %3. Finding the thread…</source>
        <translation>%1 bei %2, in Block %3. Der Thread wird gesucht…</translation>
    </message>
    <message>
        <source>%1 at %2, in %3.</source>
        <translation>%1 bei %2, beim %3.</translation>
    </message>
    <message>
        <source>%1 at %2.</source>
        <translation>%1 bei %2.</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 used address %3, which is not a multiple of that size. Check its offset and pointer casts.</source>
        <translation>Thread %1 von Block %2 hat die Adresse %3 benutzt, die kein Vielfaches dieser Größe ist. Prüfen Sie Versatz und Zeigerumwandlungen.</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 used address %3, where there is no memory. Check its index and the buffer&apos;s size.</source>
        <translation>Thread %1 von Block %2 hat die Adresse %3 benutzt, an der kein Speicher liegt. Prüfen Sie Index und Puffergröße.</translation>
    </message>
    <message>
        <source>In all, %1 lanes of its warp did likewise.</source>
        <translation>Insgesamt taten das %1 Lanes seines Warps.</translation>
    </message>
    <message>
        <source>The suspect is thread %1 of block %2, whose %3 is at %4, where there is no memory.</source>
        <translation>Verdächtig ist Thread %1 von Block %2, dessen %3 bei %4 liegt, wo kein Speicher ist.</translation>
    </message>
    <message>
        <source>The address is not known. The suspect is thread %1 of block %2, whose %3 is far from the other lanes&apos;.</source>
        <translation>Die Adresse ist nicht bekannt. Verdächtig ist Thread %1 von Block %2, dessen %3 weit von den anderen Lanes abweicht.</translation>
    </message>
    <message>
        <source>It was in warp %1 of block %2; which lane is not known.</source>
        <translation>Es geschah in Warp %1 von Block %2; in welcher Lane, ist nicht bekannt.</translation>
    </message>
    <message>
        <source>no thread came to that place</source>
        <translation>kein Thread kam an diese Stelle</translation>
    </message>
    <message>
        <source>the condition “%1” was never true there</source>
        <translation>die Bedingung „%1“ war dort nie wahr</translation>
    </message>
    <message>
        <source>it waits for launch %1, and %2 had only %3.</source>
        <translation>er wartet auf Start %1, und %2 hatte nur %3.</translation>
    </message>
    <message numerus="yes">
        <source>%1 was launched %n time(s), but %2.</source>
        <translation>
            <numerusform>%1 wurde %n-mal gestartet, aber %2.</numerusform>
            <numerusform>%1 wurde %n-mal gestartet, aber %2.</numerusform>
        </translation>
    </message>
    <message>
        <source>no module or library with code for it was ever loaded. Check its name, and that the program uses that code.</source>
        <translation>kein Modul und keine Bibliothek mit Code dafür wurde je geladen. Prüfen Sie den Namen und ob das Programm diesen Code benutzt.</translation>
    </message>
    <message>
        <source>The breakpoint at %1 was never hit: %2</source>
        <translation>Der Haltepunkt bei %1 wurde nie erreicht: %2</translation>
    </message>
    <message>
        <source>The breakpoint at %1 found no code.</source>
        <translation>Der Haltepunkt bei %1 hat keinen Code gefunden.</translation>
    </message>
    <message>
        <source>“=” assigns. To compare, write “==”.</source>
        <translation>„=“ weist zu. Zum Vergleichen schreiben Sie „==“.</translation>
    </message>
    <message>
        <source>The expression ends too soon.</source>
        <translation>Der Ausdruck endet zu früh.</translation>
    </message>
    <message>
        <source>Unexpected “%1” at column %2.</source>
        <translation>Unerwartetes „%1“ in Spalte %2.</translation>
    </message>
    <message>
        <source>The expression is nested more than %1 deep.</source>
        <translation>Der Ausdruck ist tiefer als %1 Ebenen verschachtelt.</translation>
    </message>
    <message>
        <source>The expression is longer than %1 characters.</source>
        <translation>Der Ausdruck ist länger als %1 Zeichen.</translation>
    </message>
    <message>
        <source>Slow: cuda-gdb evaluates it warp by warp. %1</source>
        <translation>Langsam: cuda-gdb wertet sie Warp für Warp aus. %1</translation>
    </message>
    <message>
        <source>Until then it stops in every launch.</source>
        <translation>Bis dahin hält er in jedem Start an.</translation>
    </message>
    <message>
        <source>Evaluating a slow condition at %1</source>
        <translation>Langsame Bedingung bei %1 wird ausgewertet</translation>
    </message>
    <message>
        <source>The driver does not say where the module&apos;s variable %1 is.</source>
        <translation>Der Treiber sagt nicht, wo die Modulvariable %1 liegt.</translation>
    </message>
    <message>
        <source>Fast: the GPU evaluates it.</source>
        <translation>Schnell: Die GPU wertet sie aus.</translation>
    </message>
    <message>
        <source>It writes to a surface, which cannot be saved.</source>
        <translation>Er schreibt in eine Surface, die sich nicht sichern lässt.</translation>
    </message>
    <message>
        <source>The launch has the blocks 0 to %1.</source>
        <translation>Der Start hat die Blöcke 0 bis %1.</translation>
    </message>
    <message>
        <source>A recording holds at most %L1 threads. Choose a range of up to %L2 of the %L3 blocks.</source>
        <translation>Eine Aufzeichnung fasst höchstens %L1 Threads. Wählen Sie einen Bereich von bis zu %L2 der %L3 Blöcke.</translation>
    </message>
    <message>
        <source>A core dump cannot run.</source>
        <translation>Ein Speicherabbild kann nicht laufen.</translation>
    </message>
    <message>
        <source>Replay is off in the project&apos;s properties.</source>
        <translation>Die Wiederholung ist in den Projekteigenschaften ausgeschaltet.</translation>
    </message>
    <message>
        <source>Replay needs the agent, and this process does not have it.</source>
        <translation>Die Wiederholung braucht den Agenten, und dieser Prozess hat ihn nicht.</translation>
    </message>
    <message>
        <source>Stop at a breakpoint in a kernel first.</source>
        <translation>Halten Sie zuerst an einem Haltepunkt in einem Kernel an.</translation>
    </message>
    <message>
        <source>Waiting for %1</source>
        <translation>Warten auf %1</translation>
    </message>
    <message>
        <source>There is no process %1.</source>
        <translation>Es gibt keinen Prozess %1.</translation>
    </message>
    <message>
        <source>Process %1 has ended, and another has its number now.</source>
        <translation>Prozess %1 ist beendet, und ein anderer hat jetzt seine Nummer.</translation>
    </message>
    <message>
        <source>Cannot attach to process %1. %2</source>
        <translation>Anhängen an Prozess %1 ist nicht möglich. %2</translation>
    </message>
    <message>
        <source>Attaching to process %1</source>
        <translation>Anhängen an Prozess %1</translation>
    </message>
    <message>
        <source>Cannot attach to process %1: %2 %3</source>
        <translation>Anhängen an Prozess %1 ist nicht möglich: %2 %3</translation>
    </message>
    <message>
        <source>GPU code cannot be disassembled without nvdisasm, which comes with the CUDA Toolkit.</source>
        <translation>GPU-Code lässt sich nicht ohne nvdisasm disassemblieren, das zum CUDA Toolkit gehört.</translation>
    </message>
    <message>
        <source>Host code has no PTX.</source>
        <translation>Host-Code hat kein PTX.</translation>
    </message>
    <message>
        <source>This module has no PTX for %1. Build it with -G or -lineinfo.</source>
        <translation>Dieses Modul hat kein PTX für %1. Bauen Sie es mit -G oder -lineinfo.</translation>
    </message>
    <message>
        <source>The core dump %1 does not exist.</source>
        <translation>Das Speicherabbild %1 existiert nicht.</translation>
    </message>
    <message>
        <source>Unpacking %1 needs %2, which is not installed.</source>
        <translation>Zum Entpacken von %1 wird %2 gebraucht, das nicht installiert ist.</translation>
    </message>
    <message>
        <source>Unpacking %1 (%2)</source>
        <translation>%1 wird entpackt (%2)</translation>
    </message>
    <message>
        <source>Cannot unpack %1, which may be truncated or damaged: %2</source>
        <translation>%1 lässt sich nicht entpacken und ist vielleicht abgeschnitten oder beschädigt: %2</translation>
    </message>
    <message>
        <source>The core dump %1 is empty.</source>
        <translation>Das Speicherabbild %1 ist leer.</translation>
    </message>
    <message>
        <source>%1 is not a core dump: it is not an ELF file.</source>
        <translation>%1 ist kein Speicherabbild: Es ist keine ELF-Datei.</translation>
    </message>
    <message>
        <source>The core dump %1 is truncated: it has %2 of at least %3 bytes.</source>
        <translation>Das Speicherabbild %1 ist abgeschnitten: Es hat %2 von mindestens %3 Bytes.</translation>
    </message>
    <message>
        <source>%1 is a program or library, not a core dump.</source>
        <translation>%1 ist ein Programm oder eine Bibliothek, kein Speicherabbild.</translation>
    </message>
    <message>
        <source>%1 is a core dump from another kind of processor.</source>
        <translation>%1 ist ein Speicherabbild einer anderen Prozessorart.</translation>
    </message>
    <message>
        <source>Two dumps open together only if one is the GPU&apos;s and one the host&apos;s.</source>
        <translation>Zwei Speicherabbilder lassen sich nur zusammen öffnen, wenn eines von der GPU und eines vom Host stammt.</translation>
    </message>
    <message>
        <source>A GPU core dump needs cuda-gdb, and %1 is plain gdb.</source>
        <translation>Ein GPU-Speicherabbild braucht cuda-gdb, und %1 ist ein einfacher gdb.</translation>
    </message>
    <message>
        <source>Opening the core dump</source>
        <translation>Das Speicherabbild wird geöffnet</translation>
    </message>
    <message>
        <source>The dump&apos;s program, %1, is not there. Name it to get functions and variables.</source>
        <translation>Das Programm des Speicherabbilds, %1, ist nicht da. Nennen Sie es, um Funktionen und Variablen zu erhalten.</translation>
    </message>
    <message>
        <source>The debugger cannot open %1: %2</source>
        <translation>Der Debugger kann %1 nicht öffnen: %2</translation>
    </message>
    <message>
        <source>There is no “%1” in scope here.</source>
        <translation>Hier ist kein „%1“ sichtbar.</translation>
    </message>
    <message>
        <source>Address %1 is not in allocated GPU memory.</source>
        <translation>Die Adresse %1 liegt nicht in angelegtem GPU-Speicher.</translation>
    </message>
    <message>
        <source>GPU address %1 is not in this dump.</source>
        <translation>Die GPU-Adresse %1 ist nicht in diesem Speicherabbild.</translation>
    </message>
    <message>
        <source>That would call a function in the program. Use the Console, where calls are allowed.</source>
        <translation>Das würde eine Funktion im Programm aufrufen. Verwenden Sie die Konsole, in der Aufrufe erlaubt sind.</translation>
    </message>
    <message>
        <source>This code has no debug information. Build it with -g, and GPU code with -G.</source>
        <translation>Dieser Code hat keine Debug-Informationen. Bauen Sie ihn mit -g, GPU-Code mit -G.</translation>
    </message>
    <message>
        <source>No value here: not assigned yet, no longer needed, or optimized out.</source>
        <translation>Hier kein Wert: noch nicht zugewiesen, nicht mehr gebraucht oder wegoptimiert.</translation>
    </message>
    <message>
        <source>The debugger cannot read it at this stop.</source>
        <translation>Der Debugger kann es an diesem Halt nicht lesen.</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1 in %2</translation>
    </message>
    <message>
        <source>GPU code</source>
        <translation>GPU-Code</translation>
    </message>
    <message>
        <source>No kernel is running, so there is no GPU thread to focus on.</source>
        <translation>Es läuft kein Kernel, daher gibt es keinen GPU-Thread für den Fokus.</translation>
    </message>
    <message>
        <source>Block %1 is outside the grid of %2, which is %3 blocks.</source>
        <translation>Block %1 liegt außerhalb des Grids von %2, das %3 Blöcke hat.</translation>
    </message>
    <message>
        <source>Thread %1 is outside the blocks of %2, which are %3 threads.</source>
        <translation>Thread %1 liegt außerhalb der Blöcke von %2, die %3 Threads haben.</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 is not resident: it has ended, or not started.</source>
        <translation>Thread %1 von Block %2 ist nicht resident: Er ist beendet oder hat nicht begonnen.</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 is not in this dump: it was not resident.</source>
        <translation>Thread %1 von Block %2 ist nicht in diesem Speicherabbild: Er war nicht resident.</translation>
    </message>
    <message>
        <source>This launch cannot be replayed. %1</source>
        <translation>Dieser Start lässt sich nicht wiederholen. %1</translation>
    </message>
    <message>
        <source>Stopped in the launch&apos;s call</source>
        <translation>Im Aufruf des Starts angehalten</translation>
    </message>
    <message>
        <source>The launch has ended</source>
        <translation>Der Start ist beendet</translation>
    </message>
    <message>
        <source>Waiting for the launch to end</source>
        <translation>Warten auf das Ende des Starts</translation>
    </message>
    <message>
        <source>The launch runs again from its saved memory. Threads that race or use atomics may take another order this time.</source>
        <translation>Der Start läuft erneut aus seinem gesicherten Speicher. Threads mit Wettläufen oder atomaren Operationen können diesmal eine andere Reihenfolge nehmen.</translation>
    </message>
    <message>
        <source>Recording %1</source>
        <translation>%1 wird aufgezeichnet</translation>
    </message>
    <message>
        <source>Replaying the launch</source>
        <translation>Der Start wird wiederholt</translation>
    </message>
    <message>
        <source>The replay ended without a breakpoint being hit.</source>
        <translation>Die Wiederholung endete, ohne einen Haltepunkt zu erreichen.</translation>
    </message>
    <message>
        <source>In the replay, that block or thread never came to %1.</source>
        <translation>In der Wiederholung kam dieser Block oder Thread nie zu %1.</translation>
    </message>
    <message>
        <source>Nothing was recorded: the copy of the kernel could not be run, or there was no room for the values on the GPU or the disk.</source>
        <translation>Es wurde nichts aufgezeichnet: Die Kopie des Kernels ließ sich nicht ausführen, oder auf der GPU oder der Platte war kein Platz für die Werte.</translation>
    </message>
    <message>
        <source>%1 is not installed. It comes with the CUDA Toolkit.</source>
        <translation>%1 ist nicht installiert. Es gehört zum CUDA Toolkit.</translation>
    </message>
    <message>
        <source>%1 was cancelled.</source>
        <translation>%1 wurde abgebrochen.</translation>
    </message>
    <message>
        <source>The program %1 does not exist.</source>
        <translation>Das Programm %1 existiert nicht.</translation>
    </message>
    <message>
        <source>%1 is not a file, so it cannot be run.</source>
        <translation>%1 ist keine Datei und lässt sich daher nicht ausführen.</translation>
    </message>
    <message>
        <source>The program %1 is not executable. “chmod +x” makes it so.</source>
        <translation>Das Programm %1 ist nicht ausführbar. „chmod +x“ ändert das.</translation>
    </message>
    <message>
        <source>%1 is not a program for this machine&apos;s processor.</source>
        <translation>%1 ist kein Programm für den Prozessor dieses Rechners.</translation>
    </message>
    <message>
        <source>The program %1 is truncated.</source>
        <translation>Das Programm %1 ist abgeschnitten.</translation>
    </message>
    <message>
        <source>No program has been chosen.</source>
        <translation>Es wurde kein Programm gewählt.</translation>
    </message>
    <message>
        <source>The working directory %1 does not exist.</source>
        <translation>Das Arbeitsverzeichnis %1 existiert nicht.</translation>
    </message>
    <message>
        <source>The input file %1 cannot be read.</source>
        <translation>Die Eingabedatei %1 ist nicht lesbar.</translation>
    </message>
    <message>
        <source>“%1” in the environment is not NAME=VALUE.</source>
        <translation>„%1“ in der Umgebung hat nicht die Form NAME=WERT.</translation>
    </message>
    <message>
        <source>Reading symbols of %1</source>
        <translation>Symbole von %1 werden gelesen</translation>
    </message>
    <message>
        <source>The focus is on a host thread. Focus on a GPU thread first.</source>
        <translation>Der Fokus liegt auf einem Host-Thread. Setzen Sie ihn zuerst auf einen GPU-Thread.</translation>
    </message>
    <message>
        <source>Waiting for %1 to start</source>
        <translation>Warten auf den Beginn von %1</translation>
    </message>
    <message>
        <source>%1 did not start: its launch failed, was captured into a graph, or has no debug information (-G).</source>
        <translation>%1 hat nicht begonnen: Sein Start schlug fehl, wurde in einen Graphen aufgenommen oder hat keine Debug-Informationen (-G).</translation>
    </message>
    <message>
        <source>There is no host thread to return to.</source>
        <translation>Es gibt keinen Host-Thread, zu dem zurückgekehrt werden kann.</translation>
    </message>
    <message>
        <source>Letting %1 finish</source>
        <translation>%1 läuft zu Ende</translation>
    </message>
    <message>
        <source>Stepping warp %1 of %2</source>
        <translation>Schritt für Warp %1 von %2</translation>
    </message>
    <message>
        <source>Skipping other warps&apos; hits</source>
        <translation>Treffer anderer Warps werden übersprungen</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 ended without another hit.</source>
        <translation>Thread %1 von Block %2 endete ohne weiteren Treffer.</translation>
    </message>
    <message>
        <source>Ended by %1 (%2)</source>
        <translation>Beendet durch %1 (%2)</translation>
    </message>
    <message>
        <source>Exited with status %1</source>
        <translation>Mit Status %1 beendet</translation>
    </message>
    <message>
        <source>Stopped after a step</source>
        <translation>Nach einem Schritt angehalten</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>Angehalten</translation>
    </message>
    <message>
        <source>The watched value went out of scope</source>
        <translation>Der beobachtete Wert hat seinen Gültigkeitsbereich verlassen</translation>
    </message>
    <message>
        <source>It went out of scope.</source>
        <translation>Er hat seinen Gültigkeitsbereich verlassen.</translation>
    </message>
    <message>
        <source>%1 changed from %2 to %3</source>
        <translation>%1 hat sich von %2 zu %3 geändert</translation>
    </message>
    <message>
        <source>Stopped at breakpoint %1 in %2 lanes</source>
        <translation>An Haltepunkt %1 in %2 Lanes angehalten</translation>
    </message>
    <message>
        <source>Stopped at breakpoint %1</source>
        <translation>An Haltepunkt %1 angehalten</translation>
    </message>
    <message>
        <source>Stopped at a kernel&apos;s start</source>
        <translation>Am Anfang eines Kernels angehalten</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>Angehalten</translation>
    </message>
    <message>
        <source>The breakpoint&apos;s condition could not be evaluated: %1</source>
        <translation>Die Bedingung des Haltepunkts ließ sich nicht auswerten: %1</translation>
    </message>
    <message>
        <source>Assertion failed</source>
        <translation>Zusicherung fehlgeschlagen</translation>
    </message>
    <message>
        <source>Attached</source>
        <translation>Angehängt</translation>
    </message>
    <message>
        <source>Core dump</source>
        <translation>Speicherabbild</translation>
    </message>
    <message>
        <source>The program has moved on.</source>
        <translation>Das Programm ist weitergelaufen.</translation>
    </message>
    <message>
        <source>Not declared yet.</source>
        <translation>Noch nicht deklariert.</translation>
    </message>
    <message>
        <source>Its memory cannot be read.</source>
        <translation>Sein Speicher ist nicht lesbar.</translation>
    </message>
    <message>
        <source>%1 cannot be set to %2.</source>
        <translation>%1 lässt sich nicht auf %2 setzen.</translation>
    </message>
    <message>
        <source>This is recorded by the agent, which is in programs that Warplight launches for debugging or starts with --standby.</source>
        <translation>Dies zeichnet der Agent auf. Er steckt in Programmen, die Warplight zum Debuggen oder mit --standby startet.</translation>
    </message>
    <message>
        <source>device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>pitched</source>
        <translation>mit Pitch</translation>
    </message>
    <message>
        <source>stream-ordered</source>
        <translation>Stream-geordnet</translation>
    </message>
    <message>
        <source>managed</source>
        <translation>verwaltet</translation>
    </message>
    <message>
        <source>mapped</source>
        <translation>eingeblendet</translation>
    </message>
    <message>
        <source>pinned host</source>
        <translation>Host, gepinnt</translation>
    </message>
    <message>
        <source>a %1-byte buffer</source>
        <translation>Puffer mit %1 Bytes</translation>
    </message>
    <message>
        <source>the %1-byte buffer allocated at %2</source>
        <translation>Puffer mit %1 Bytes, angelegt bei %2</translation>
    </message>
    <message>
        <source>%1, since freed</source>
        <translation>%1, inzwischen freigegeben</translation>
    </message>
    <message>
        <source>%1 and freed at %2</source>
        <translation>%1 und freigegeben bei %2</translation>
    </message>
    <message>
        <source>the start of %1</source>
        <translation>Anfang vom %1</translation>
    </message>
    <message>
        <source>%1 bytes before %2</source>
        <translation>%1 Bytes vor dem %2</translation>
    </message>
    <message>
        <source>%1 bytes into %2</source>
        <translation>Byte %1 im %2</translation>
    </message>
    <message>
        <source>%1 bytes past the end of %2</source>
        <translation>%1 Bytes hinter dem Ende vom %2</translation>
    </message>
    <message>
        <source>There is nothing to compare with: memory was not saved before the last launch with a breakpoint.</source>
        <translation>Es gibt nichts zum Vergleichen: Vor dem letzten Start mit Haltepunkt wurde kein Speicher gesichert.</translation>
    </message>
    <message>
        <source>This is not in the GPU memory that was saved before the launch.</source>
        <translation>Dies liegt nicht in dem GPU-Speicher, der vor dem Start gesichert wurde.</translation>
    </message>
    <message>
        <source>Nothing has been recorded.</source>
        <translation>Es wurde nichts aufgezeichnet.</translation>
    </message>
    <message>
        <source>Choose Debug → Run with Trace to see kernels and copies on a timeline.</source>
        <translation>Wählen Sie Debuggen → Mit Trace ausführen, um Kernel und Kopien auf einer Zeitleiste zu sehen.</translation>
    </message>
    <message>
        <source>%1 returned %2.</source>
        <translation>%1 lieferte %2.</translation>
    </message>
    <message>
        <source>The fault was in launch %1 of %2, the only one that had not ended.</source>
        <translation>Der Fehler geschah in Start %1 von %2, dem einzigen, der nicht beendet war.</translation>
    </message>
    <message>
        <source>%1 launches are not known to have ended by then. The first suspect is launch %2 of %3; CUDA_LAUNCH_BLOCKING=1 narrows it down.</source>
        <translation>Von %1 Starts ist nicht bekannt, dass sie bis dahin endeten. Der erste Verdächtige ist Start %2 von %3; CUDA_LAUNCH_BLOCKING=1 grenzt es ein.</translation>
    </message>
    <message>
        <source>The program could not be started: %1</source>
        <translation>Das Programm ließ sich nicht starten: %1</translation>
    </message>
    <message>
        <source>Tracing: %L1 events</source>
        <translation>Trace: %L1 Ereignisse</translation>
    </message>
    <message>
        <source>Nothing was traced: CUPTI refused with error %1. Another profiler may be using it, or it may not suit this driver.</source>
        <translation>Es wurde nichts aufgezeichnet: CUPTI lehnte mit Fehler %1 ab. Vielleicht benutzt es ein anderer Profiler, oder es passt nicht zu diesem Treiber.</translation>
    </message>
    <message>
        <source>Debugger</source>
        <translation>Debugger</translation>
    </message>
    <message>
        <source>%1 does not run, or is not gdb.</source>
        <translation>%1 läuft nicht oder ist kein gdb.</translation>
    </message>
    <message>
        <source>cuda-gdb %1 at %2</source>
        <translation>cuda-gdb %1 in %2</translation>
    </message>
    <message>
        <source>Disassembler</source>
        <translation>Disassembler</translation>
    </message>
    <message>
        <source>nvdisasm is missing, so GPU code cannot be disassembled.</source>
        <translation>nvdisasm fehlt, daher lässt sich GPU-Code nicht disassemblieren.</translation>
    </message>
    <message>
        <source>Install the CUDA Toolkit&apos;s cuda-nvdisasm and cuda-cuobjdump packages.</source>
        <translation>Installieren Sie die Pakete cuda-nvdisasm und cuda-cuobjdump des CUDA Toolkits.</translation>
    </message>
    <message>
        <source>Attach rights</source>
        <translation>Rechte zum Anhängen</translation>
    </message>
    <message>
        <source>You may attach to your own processes.</source>
        <translation>Sie dürfen sich an Ihre eigenen Prozesse anhängen.</translation>
    </message>
    <message>
        <source>kernel.yama.ptrace_scope is %1, which restricts attaching.</source>
        <translation>kernel.yama.ptrace_scope ist %1, was das Anhängen einschränkt.</translation>
    </message>
    <message>
        <source>Run “sudo sysctl kernel.yama.ptrace_scope=0”. Launching does not need this.</source>
        <translation>Führen Sie „sudo sysctl kernel.yama.ptrace_scope=0“ aus. Zum Starten ist das nicht nötig.</translation>
    </message>
    <message>
        <source>Lower it in /etc/sysctl.d, and reboot.</source>
        <translation>Senken Sie es in /etc/sysctl.d und starten Sie den Rechner neu.</translation>
    </message>
    <message>
        <source>%1 is plain gdb, not cuda-gdb, so only host code can be debugged.</source>
        <translation>%1 ist ein einfacher gdb, nicht cuda-gdb, daher lässt sich nur Host-Code debuggen.</translation>
    </message>
    <message>
        <source>Install cuda-gdb from the CUDA Toolkit, or give its path with --debugger.</source>
        <translation>Installieren Sie cuda-gdb aus dem CUDA Toolkit oder geben Sie seinen Pfad mit --debugger an.</translation>
    </message>
    <message>
        <source>Traced runs</source>
        <translation>Trace-Läufe</translation>
    </message>
    <message>
        <source>A traced run needs CUPTI, which is not installed.</source>
        <translation>Ein Trace-Lauf braucht CUPTI, das nicht installiert ist.</translation>
    </message>
    <message>
        <source>Install the CUDA Toolkit&apos;s cuda-cupti package, or name its library in WARPLIGHT_CUPTI.</source>
        <translation>Installieren Sie das Paket cuda-cupti des CUDA Toolkits oder nennen Sie seine Bibliothek in WARPLIGHT_CUPTI.</translation>
    </message>
    <message>
        <source>This Warplight was built without CUPTI&apos;s headers, so it cannot trace.</source>
        <translation>Dieses Warplight wurde ohne die Header von CUPTI gebaut und kann daher keine Traces aufzeichnen.</translation>
    </message>
    <message>
        <source>Install them, and build it again.</source>
        <translation>Installieren Sie sie und bauen Sie es neu.</translation>
    </message>
    <message>
        <source>Driver</source>
        <translation>Treiber</translation>
    </message>
    <message>
        <source>The NVIDIA driver (libcuda.so.1) is not installed, so no kernel can run.</source>
        <translation>Der NVIDIA-Treiber (libcuda.so.1) ist nicht installiert, daher kann kein Kernel laufen.</translation>
    </message>
    <message>
        <source>Install the driver, or start the container with --gpus all. Core dumps open without it.</source>
        <translation>Installieren Sie den Treiber oder starten Sie den Container mit --gpus all. Speicherabbilder öffnen sich auch ohne ihn.</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>No NVIDIA GPU is visible (there is no /dev/nvidia0).</source>
        <translation>Es ist keine NVIDIA-GPU sichtbar (es gibt kein /dev/nvidia0).</translation>
    </message>
    <message>
        <source>Check that nvidia-smi lists one, or debug on another machine.</source>
        <translation>Prüfen Sie, ob nvidia-smi eine auflistet, oder debuggen Sie auf einem anderen Rechner.</translation>
    </message>
    <message>
        <source>Debugging library</source>
        <translation>Debug-Bibliothek</translation>
    </message>
    <message>
        <source>libcudadebugger.so.1 is missing, so kernels would run past their breakpoints.</source>
        <translation>libcudadebugger.so.1 fehlt, daher würden Kernel an ihren Haltepunkten vorbeilaufen.</translation>
    </message>
    <message>
        <source>It comes with the driver. In a container, mount it from the host beside libcuda.so.1.</source>
        <translation>Sie gehört zum Treiber. Binden Sie sie in einem Container vom Host neben libcuda.so.1 ein.</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>%1 kann nicht gelesen werden: %2.</translation>
    </message>
    <message>
        <source>There is no file %1.</source>
        <translation>Es gibt keine Datei %1.</translation>
    </message>
    <message>
        <source>%1 is larger than %2 MiB.</source>
        <translation>%1 ist größer als %2 MiB.</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>%1 kann nicht geschrieben werden: %2.</translation>
    </message>
    <message>
        <source>Its GPU drives a display, and the watchdog there usually refuses attaching. Give it another GPU with CUDA_VISIBLE_DEVICES, or launch it from Warplight.</source>
        <translation>Seine GPU treibt eine Anzeige, und deren Watchdog verweigert meist das Anhängen. Geben Sie ihm mit CUDA_VISIBLE_DEVICES eine andere GPU oder starten Sie ihn aus Warplight.</translation>
    </message>
    <message>
        <source>This is Warplight itself.</source>
        <translation>Das ist Warplight selbst.</translation>
    </message>
    <message>
        <source>It has ended, and only waits for its parent to collect it.</source>
        <translation>Er ist beendet und wartet nur darauf, dass sein Elternprozess ihn abholt.</translation>
    </message>
    <message>
        <source>%1 (process %2) is already tracing it. Detach that first.</source>
        <translation>%1 (Prozess %2) verfolgt ihn bereits. Trennen Sie diesen zuerst.</translation>
    </message>
    <message>
        <source>It is a client of MPS, which cannot be debugged. Start it with CUDA_MPS_PIPE_DIRECTORY set to an empty folder.</source>
        <translation>Er ist ein MPS-Client und lässt sich nicht debuggen. Starten Sie ihn mit CUDA_MPS_PIPE_DIRECTORY auf einem leeren Ordner.</translation>
    </message>
    <message>
        <source>kernel.yama.ptrace_scope is 3, which forbids all tracing. Lower it in /etc/sysctl.d, and reboot.</source>
        <translation>kernel.yama.ptrace_scope ist 3, was jedes Verfolgen verbietet. Senken Sie es in /etc/sysctl.d und starten Sie den Rechner neu.</translation>
    </message>
    <message>
        <source>This container lacks SYS_PTRACE, so even root cannot trace it. Start the container with --cap-add=SYS_PTRACE.</source>
        <translation>Diesem Container fehlt SYS_PTRACE, daher kann selbst root ihn nicht verfolgen. Starten Sie den Container mit --cap-add=SYS_PTRACE.</translation>
    </message>
    <message>
        <source>It is another user&apos;s. Run Warplight as that user.</source>
        <translation>Er gehört einem anderen Benutzer. Führen Sie Warplight als dieser Benutzer aus.</translation>
    </message>
    <message>
        <source>kernel.yama.ptrace_scope is 2, which lets only root attach. “sudo sysctl kernel.yama.ptrace_scope=0” allows it.</source>
        <translation>kernel.yama.ptrace_scope ist 2, wodurch nur root anhängen darf. „sudo sysctl kernel.yama.ptrace_scope=0“ erlaubt es.</translation>
    </message>
    <message>
        <source>It has forbidden tracing of itself, or has changed its user. Only root can attach to it.</source>
        <translation>Er hat sein Verfolgen verboten oder den Benutzer gewechselt. Nur root kann sich anhängen.</translation>
    </message>
    <message>
        <source>kernel.yama.ptrace_scope is 1, so attaching works only if the process has allowed it. “sudo sysctl kernel.yama.ptrace_scope=0” allows it for all, and “warplight --standby” for one.</source>
        <translation>kernel.yama.ptrace_scope ist 1, daher gelingt das Anhängen nur, wenn der Prozess es erlaubt hat. „sudo sysctl kernel.yama.ptrace_scope=0“ erlaubt es für alle, „warplight --standby“ für einen.</translation>
    </message>
    <message>
        <source>In a container, attaching may need --cap-add=SYS_PTRACE.</source>
        <translation>In einem Container braucht das Anhängen eventuell --cap-add=SYS_PTRACE.</translation>
    </message>
    <message>
        <source>--standby needs Warplight&apos;s agent library, in a path without a space or a colon.</source>
        <translation>--standby braucht die Agentenbibliothek von Warplight in einem Pfad ohne Leerzeichen und Doppelpunkt.</translation>
    </message>
    <message>
        <source>The debugger %1 does not exist or is not executable.</source>
        <translation>Der Debugger %1 existiert nicht oder ist nicht ausführbar.</translation>
    </message>
    <message>
        <source>Neither cuda-gdb nor gdb is installed. Install the CUDA Toolkit, or name a debugger with --debugger.</source>
        <translation>Weder cuda-gdb noch gdb ist installiert. Installieren Sie das CUDA Toolkit oder nennen Sie einen Debugger mit --debugger.</translation>
    </message>
    <message>
        <source>%1 has connected.</source>
        <translation>%1 hat sich verbunden.</translation>
    </message>
    <message>
        <source>--listen takes [ADDRESS:]PORT with a numeric address, not “%1”.</source>
        <translation>--listen erwartet [ADRESSE:]PORT mit numerischer Adresse, nicht „%1“.</translation>
    </message>
    <message>
        <source>Cannot listen on port %1 of %2: %3.</source>
        <translation>Auf Port %1 von %2 kann nicht gelauscht werden: %3.</translation>
    </message>
    <message>
        <source>Listening on port %1 of %2, for those who have the key in %3.</source>
        <translation>Lauscht auf Port %1 von %2, für alle mit dem Schlüssel in %3.</translation>
    </message>
    <message>
        <source>Runs the debugger on this machine for a Warplight on another.</source>
        <translation>Führt den Debugger auf diesem Rechner für ein Warplight auf einem anderen aus.</translation>
    </message>
    <message>
        <source>Serve one Warplight on the standard streams.</source>
        <translation>Ein Warplight über die Standardströme bedienen.</translation>
    </message>
    <message>
        <source>Serve those who have the key, over TLS. The default is 127.0.0.1:8000.</source>
        <translation>Alle mit dem Schlüssel über TLS bedienen. Vorgabe ist 127.0.0.1:8000.</translation>
    </message>
    <message>
        <source>Let them list processes and attach to them.</source>
        <translation>Ihnen erlauben, Prozesse aufzulisten und sich anzuhängen.</translation>
    </message>
    <message>
        <source>The key&apos;s file. It is made if it does not exist.</source>
        <translation>Die Schlüsseldatei. Sie wird angelegt, falls sie fehlt.</translation>
    </message>
    <message>
        <source>The language of its messages, such as de_DE.</source>
        <translation>Die Sprache seiner Meldungen, etwa de_DE.</translation>
    </message>
    <message>
        <source>Where synchronized files go.</source>
        <translation>Wohin synchronisierte Dateien kommen.</translation>
    </message>
    <message>
        <source>For --listen.</source>
        <translation>Für --listen.</translation>
    </message>
    <message>
        <source>Give either --listen [ADDRESS:]PORT or --stdio.</source>
        <translation>Geben Sie entweder --listen [ADRESSE:]PORT oder --stdio an.</translation>
    </message>
    <message>
        <source>The debug information is damaged.</source>
        <translation>Die Debug-Informationen sind beschädigt.</translation>
    </message>
    <message>
        <source>%1 is outside what the GPU can evaluate. Use numbers, array elements and C&apos;s operators.</source>
        <translation>%1 liegt außerhalb dessen, was die GPU auswerten kann. Verwenden Sie Zahlen, Array-Elemente und die Operatoren von C.</translation>
    </message>
    <message>
        <source>A value of unknown type</source>
        <translation>Ein Wert unbekannten Typs</translation>
    </message>
    <message>
        <source>“%1” is not a variable with a value on that line.</source>
        <translation>„%1“ ist in dieser Zeile keine Variable mit einem Wert.</translation>
    </message>
    <message>
        <source>The address of a register or parameter</source>
        <translation>Die Adresse eines Registers oder Parameters</translation>
    </message>
    <message>
        <source>This pointer arithmetic</source>
        <translation>Diese Zeigerarithmetik</translation>
    </message>
    <message>
        <source>The member “%1”</source>
        <translation>Das Element „%1“</translation>
    </message>
    <message>
        <source>A value that is not a number or a pointer</source>
        <translation>Ein Wert, der weder Zahl noch Zeiger ist,</translation>
    </message>
    <message>
        <source>A cast to %1</source>
        <translation>Eine Umwandlung in %1</translation>
    </message>
    <message>
        <source>The debug information has a form that Warplight does not know (%1).</source>
        <translation>Die Debug-Informationen haben eine Form, die Warplight nicht kennt (%1).</translation>
    </message>
    <message>
        <source>“%1” is not a number.</source>
        <translation>„%1“ ist keine Zahl.</translation>
    </message>
    <message>
        <source>“%1” does not apply to these operands.</source>
        <translation>„%1“ ist auf diese Operanden nicht anwendbar.</translation>
    </message>
    <message>
        <source>Its PTX is larger than %1 MiB.</source>
        <translation>Sein PTX ist größer als %1 MiB.</translation>
    </message>
    <message>
        <source>“%1” is not declared until line %2.</source>
        <translation>„%1“ wird erst in Zeile %2 deklariert.</translation>
    </message>
    <message>
        <source>%1 has no code at %2.</source>
        <translation>%1 hat bei %2 keinen Code.</translation>
    </message>
    <message>
        <source>The kernel comes to that line in instances of a template where “%1” has different types. Cast it to double.</source>
        <translation>Der Kernel erreicht diese Zeile in Template-Instanzen, in denen „%1“ verschiedene Typen hat. Wandeln Sie es in double um.</translation>
    </message>
    <message>
        <source>The path %1 would lead out of the sync directory.</source>
        <translation>Der Pfad %1 würde aus dem Sync-Verzeichnis hinausführen.</translation>
    </message>
    <message>
        <source>%1 is a link, which could lead out of the sync directory.</source>
        <translation>%1 ist eine Verknüpfung, die aus dem Sync-Verzeichnis hinausführen könnte.</translation>
    </message>
    <message>
        <source>Cannot write to %1: %2.</source>
        <translation>In %1 kann nicht geschrieben werden: %2.</translation>
    </message>
    <message>
        <source>A listening monitor needs OpenSSL 3, which is not installed.</source>
        <translation>Ein lauschender Monitor braucht OpenSSL 3, das nicht installiert ist.</translation>
    </message>
    <message>
        <source>Others can read or change the key %1. “chmod 600” keeps it to you.</source>
        <translation>Andere können den Schlüssel %1 lesen oder ändern. „chmod 600“ behält ihn Ihnen vor.</translation>
    </message>
    <message>
        <source>%1 is not a key that warplight-monitor made.</source>
        <translation>%1 ist kein von warplight-monitor erzeugter Schlüssel.</translation>
    </message>
    <message>
        <source>The other side sent a malformed message.</source>
        <translation>Die Gegenseite hat eine fehlerhafte Nachricht gesendet.</translation>
    </message>
    <message>
        <source>This machine needs no monitor.</source>
        <translation>Dieser Rechner braucht keinen Monitor.</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>Ausgeschaltet</translation>
    </message>
    <message>
        <source>Set</source>
        <translation>Gesetzt</translation>
    </message>
    <message>
        <source>faulted</source>
        <translation>mit Fehler</translation>
    </message>
    <message>
        <source>at a breakpoint</source>
        <translation>am Haltepunkt</translation>
    </message>
    <message>
        <source>running</source>
        <translation>laufend</translation>
    </message>
    <message>
        <source>(0,0,0) to %1</source>
        <translation>(0,0,0) bis %1</translation>
    </message>
    <message>
        <source>A flat thread index of %1 runs from 0 to %2.</source>
        <translation>Ein flacher Thread-Index von %1 reicht von 0 bis %2.</translation>
    </message>
    <message>
        <source>The blocks of %1 run from %2.</source>
        <translation>Die Blöcke von %1 reichen von %2.</translation>
    </message>
    <message>
        <source>The threads of %1 run from %2.</source>
        <translation>Die Threads von %1 reichen von %2.</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Architecture</source>
        <translation>Architektur</translation>
    </message>
    <message>
        <source>SMs</source>
        <translation>SMs</translation>
    </message>
    <message>
        <source>Warps per SM</source>
        <translation>Warps je SM</translation>
    </message>
    <message>
        <source>Resident warps</source>
        <translation>Residente Warps</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>Grid</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>Resident blocks</source>
        <translation>Residente Blöcke</translation>
    </message>
    <message>
        <source>Warps</source>
        <translation>Warps</translation>
    </message>
    <message>
        <source>Warp</source>
        <translation>Warp</translation>
    </message>
    <message>
        <source>SM</source>
        <translation>SM</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Active lanes</source>
        <translation>Aktive Lanes</translation>
    </message>
    <message>
        <source>Divergent lanes</source>
        <translation>Divergente Lanes</translation>
    </message>
    <message>
        <source>diverged</source>
        <translation>divergiert</translation>
    </message>
    <message>
        <source>Lane</source>
        <translation>Lane</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>Thread</translation>
    </message>
    <message>
        <source>PC</source>
        <translation>PC</translation>
    </message>
    <message>
        <source>active</source>
        <translation>aktiv</translation>
    </message>
    <message>
        <source>exited</source>
        <translation>beendet</translation>
    </message>
    <message>
        <source>inactive</source>
        <translation>inaktiv</translation>
    </message>
    <message>
        <source>The same in all %1 lanes</source>
        <translation>Gleich in allen %1 Lanes</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 bis %2</translation>
    </message>
    <message>
        <source>%1 NaN or infinite</source>
        <translation>%1 NaN oder unendlich</translation>
    </message>
    <message>
        <source>Across %1 lanes: %2</source>
        <translation>Über %1 Lanes: %2</translation>
    </message>
    <message>
        <source>Failed calls</source>
        <translation>Fehlschläge</translation>
    </message>
    <message>
        <source>Not timed</source>
        <translation>Ohne Zeit</translation>
    </message>
    <message>
        <source>Stream %1</source>
        <translation>Stream %1</translation>
    </message>
    <message>
        <source>Add &amp;Watch</source>
        <translation>&amp;Ausdruck hinzufügen</translation>
    </message>
    <message>
        <source>Add to Wa&amp;rp Watch</source>
        <translation>Zu den &amp;Warp-Werten hinzufügen</translation>
    </message>
    <message>
        <source>View as &amp;Buffer</source>
        <translation>Als &amp;Puffer anzeigen</translation>
    </message>
    <message>
        <source>Show Across &amp;Grid</source>
        <translation>Im ganzen &amp;Grid zeigen</translation>
    </message>
    <message>
        <source>Not assigned yet.</source>
        <translation>Noch nicht zugewiesen.</translation>
    </message>
    <message>
        <source>The suspect is thread %1 of block %2, for which %3 is in the host&apos;s memory. A kernel needs a pointer from cudaMalloc or cudaMallocManaged.</source>
        <translation>Verdächtig ist Thread %1 von Block %2, für den %3 im Speicher des Hosts liegt. Ein Kernel braucht einen Zeiger von cudaMalloc oder cudaMallocManaged.</translation>
    </message>
    <message>
        <source>That would call an operator of the class, which the debugger cannot do here. Use its members.</source>
        <translation>Das würde einen Operator der Klasse aufrufen, was der Debugger hier nicht kann. Verwenden Sie ihre Member.</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>The agent cannot be loaded from %1, whose path has a space or a colon. Set TMPDIR to another folder to get fast conditions, replay and the launch history.</source>
        <translation>Der Agent lässt sich nicht aus %1 laden, weil der Pfad ein Leerzeichen oder einen Doppelpunkt enthält. Setzen Sie TMPDIR auf einen anderen Ordner, um schnelle Bedingungen, die Wiederholung und den Verlauf der Starts zu erhalten.</translation>
    </message>
    <message>
        <source>The debugger cannot search %1 for sources, because its path has a colon.</source>
        <translation>Der Debugger kann in %1 nicht nach Quelltext suchen, weil der Pfad einen Doppelpunkt enthält.</translation>
    </message>
    <message>
        <source>Cannot write to standard output: %1.</source>
        <translation>Schreiben auf die Standardausgabe nicht möglich: %1.</translation>
    </message>
    <message>
        <source>No font is installed, so the window would show only boxes. Install one, such as DejaVu.</source>
        <translation>Es ist keine Schrift installiert, das Fenster würde nur Kästchen zeigen. Installieren Sie eine, etwa DejaVu.</translation>
    </message>
    <message>
        <source>Breakpoints</source>
        <translation>Haltepunkte</translation>
    </message>
    <message>
        <source>… and more frames, which are not listed</source>
        <translation>… und weitere Frames, die nicht aufgeführt sind</translation>
    </message>
    <message>
        <source>What %1 does cannot be changed, because debugging depends on it.</source>
        <translation>Was %1 bewirkt, lässt sich nicht ändern, weil das Debuggen davon abhängt.</translation>
    </message>
    <message>
        <source>“%1” is not the name of a signal, such as SIGUSR1 or SIGRTMIN+2.</source>
        <translation>„%1“ ist kein Name eines Signals wie SIGUSR1 oder SIGRTMIN+2.</translation>
    </message>
    <message>
        <source>The saved memory could not be put back</source>
        <translation>Der gesicherte Speicher ließ sich nicht zurückschreiben</translation>
    </message>
    <message>
        <source>Evaluating a slow condition in %L1 more warps</source>
        <translation>Eine langsame Bedingung wird in %L1 weiteren Warps ausgewertet</translation>
    </message>
    <message>
        <source>Stopped for a reason that is not known</source>
        <translation>Aus unbekanntem Grund angehalten</translation>
    </message>
    <message>
        <source>A format after a comma works only in the Watch pane.</source>
        <translation>Ein Format nach einem Komma wirkt nur im Bereich „Ausdrücke“.</translation>
    </message>
    <message>
        <source>A graph has been changed since the first stop in this kernel, and cuda-gdb would show the argument as it was then. A fast condition sees the right value.</source>
        <translation>Seit dem ersten Halt in diesem Kernel wurde ein Graph geändert, und cuda-gdb würde das Argument von damals zeigen. Eine schnelle Bedingung sieht den richtigen Wert.</translation>
    </message>
    <message>
        <source>the debugger switched it off by itself while the program ran, so a hit may have been missed.</source>
        <translation>der Debugger hat ihn während des Laufs von sich aus abgeschaltet, ein Treffer kann daher verpasst worden sein.</translation>
    </message>
    <message>
        <source>it waits for a launch by its number, and launches from a graph have none.</source>
        <translation>er wartet auf einen Start mit einer Nummer, und Starts aus einem Graphen haben keine.</translation>
    </message>
    <message>
        <source>the debugger could not evaluate its condition there.</source>
        <translation>der Debugger konnte seine Bedingung dort nicht auswerten.</translation>
    </message>
    <message>
        <source>the debugger never set it in %1. Why is not known.</source>
        <translation>der Debugger hat ihn in %1 nie gesetzt. Der Grund ist nicht bekannt.</translation>
    </message>
    <message>
        <source>the kernel %1 was never launched by the host in this process.</source>
        <translation>der Kernel %1 wurde in diesem Prozess nie vom Host gestartet.</translation>
    </message>
    <message>
        <source>the debugger never set it. Its last reason was: %1</source>
        <translation>der Debugger hat ihn nie gesetzt. Sein letzter Grund war: %1</translation>
    </message>
    <message>
        <source>“%1” after the comma is not a format. Write a number of elements, an expression for it in [ ], or x, d or o for the base.</source>
        <translation>„%1“ nach dem Komma ist kein Format. Schreiben Sie eine Anzahl von Elementen, einen Ausdruck dafür in [ ] oder x, d oder o für die Basis.</translation>
    </message>
    <message>
        <source>%1 could run a command, and only the Console may do that.</source>
        <translation>%1 könnte einen Befehl ausführen, und das darf nur die Konsole.</translation>
    </message>
    <message>
        <source>%1 is optimised, as with -lineinfo or with -G and -dopt=on: lines and registers work, variables do not. Take out -dopt=on if the build has it. Otherwise:</source>
        <translation>%1 ist optimiert, wie mit -lineinfo oder mit -G und -dopt=on: Zeilen und Register funktionieren, Variablen nicht. Entfernen Sie -dopt=on, falls der Build es enthält. Andernfalls:</translation>
    </message>
    <message>
        <source>cuobjdump could not unpack its module.</source>
        <translation>cuobjdump konnte sein Modul nicht entpacken.</translation>
    </message>
    <message>
        <source>Its elements never end. It is damaged, or has not been constructed yet.</source>
        <translation>Seine Elemente enden nie. Es ist beschädigt oder noch nicht konstruiert.</translation>
    </message>
    <message>
        <source>Reading it took more than %1 seconds, and was given up.</source>
        <translation>Das Lesen dauerte länger als %1 Sekunden und wurde aufgegeben.</translation>
    </message>
    <message>
        <source>%1 ends at line %2.</source>
        <translation>%1 endet mit Zeile %2.</translation>
    </message>
    <message>
        <source>Its module has more than %L1 variables or kernels.</source>
        <translation>Sein Modul hat mehr als %L1 Variablen oder Kernel.</translation>
    </message>
    <message>
        <source>Its code for this GPU was built without -G.</source>
        <translation>Sein Code für diese GPU wurde ohne -G gebaut.</translation>
    </message>
    <message>
        <source>Its module has neither machine code nor PTX for this GPU.</source>
        <translation>Sein Modul hat für diese GPU weder Maschinencode noch PTX.</translation>
    </message>
    <message>
        <source>The driver would not load a copy of the kernel.</source>
        <translation>Der Treiber hat eine Kopie des Kernels nicht geladen.</translation>
    </message>
    <message>
        <source>The driver would not launch a copy of the kernel.</source>
        <translation>Der Treiber hat eine Kopie des Kernels nicht gestartet.</translation>
    </message>
    <message>
        <source>The NVIDIA driver is too old. Fast conditions need driver 525 or later.</source>
        <translation>Der NVIDIA-Treiber ist zu alt. Schnelle Bedingungen brauchen Treiber 525 oder neuer.</translation>
    </message>
    <message>
        <source>The agent did not see the program look this kernel up, and so does not know its module.</source>
        <translation>Der Agent hat nicht gesehen, wie das Programm diesen Kernel nachschlug, und kennt daher sein Modul nicht.</translation>
    </message>
    <message>
        <source>One kernel takes at most %1 fast conditions.</source>
        <translation>Ein Kernel nimmt höchstens %1 schnelle Bedingungen auf.</translation>
    </message>
    <message>
        <source>For so few warps, that is quicker than compiling this large kernel.</source>
        <translation>Bei so wenigen Warps geht das schneller, als diesen großen Kernel zu kompilieren.</translation>
    </message>
    <message>
        <source>Compiling a copy of %1</source>
        <translation>Eine Kopie von %1 wird kompiliert</translation>
    </message>
    <message>
        <source>The kernel was built without -G.</source>
        <translation>Der Kernel wurde ohne -G gebaut.</translation>
    </message>
    <message>
        <source>Its memory was not saved. That takes a breakpoint in it before it starts.</source>
        <translation>Sein Speicher wurde nicht gesichert. Dafür braucht er vor seinem Beginn einen Haltepunkt.</translation>
    </message>
    <message>
        <source>Fast conditions</source>
        <translation>Schnelle Bedingungen</translation>
    </message>
    <message>
        <source>Not installed: %1. Some conditions will be slow.</source>
        <translation>Nicht installiert: %1. Manche Bedingungen werden langsam sein.</translation>
    </message>
    <message>
        <source>Install the CUDA Toolkit&apos;s cuda-nvcc and cuda-cuobjdump packages.</source>
        <translation>Installieren Sie die Pakete cuda-nvcc und cuda-cuobjdump des CUDA Toolkit.</translation>
    </message>
    <message>
        <source>%1 is older than %2, and does not say where each warp is.</source>
        <translation>%1 ist älter als %2 und sagt nicht, wo jeder Warp steht.</translation>
    </message>
    <message>
        <source>Install a newer one, and give its path with --debugger.</source>
        <translation>Installieren Sie einen neueren und geben Sie seinen Pfad mit --debugger an.</translation>
    </message>
    <message>
        <source>Driver release</source>
        <translation>Treiberversion</translation>
    </message>
    <message>
        <source>Not known. Warplight needs %1 or later.</source>
        <translation>Nicht bekannt. Warplight braucht %1 oder neuer.</translation>
    </message>
    <message>
        <source>Driver %1 is too old for replay and Grid Watch.</source>
        <translation>Treiber %1 ist zu alt für die Wiederholung und Grid-Werte.</translation>
    </message>
    <message>
        <source>Driver %1 is too old for fast conditions and replay.</source>
        <translation>Treiber %1 ist zu alt für schnelle Bedingungen und die Wiederholung.</translation>
    </message>
    <message>
        <source>Install driver %1 or later.</source>
        <translation>Installieren Sie Treiber %1 oder neuer.</translation>
    </message>
    <message>
        <source>The project&apos;s key “%1” has no effect. Did you mean “%2”?</source>
        <translation>Der Schlüssel „%1“ des Projekts hat keine Wirkung. Meinten Sie „%2“?</translation>
    </message>
    <message>
        <source>Its arguments have “%1”, which only a shell can do.</source>
        <translation>Seine Argumente enthalten „%1“, was nur eine Shell kann.</translation>
    </message>
    <message>
        <source>%1 is neither UTF-8, nor UTF-16 with a byte order mark.</source>
        <translation>%1 ist weder UTF-8 noch UTF-16 mit Byte-Order-Mark.</translation>
    </message>
    <message>
        <source>Saving the project drops its comments, so the file as you wrote it is kept as %1.</source>
        <translation>Beim Speichern verliert das Projekt seine Kommentare, daher bleibt Ihre Fassung der Datei als %1 erhalten.</translation>
    </message>
    <message>
        <source>“%1” was changed both here and in the project&apos;s file. This window&apos;s value stays, and the file&apos;s was %2.</source>
        <translation>„%1“ wurde sowohl hier als auch in der Projektdatei geändert. Der Wert dieses Fensters bleibt, der Wert der Datei war %2.</translation>
    </message>
    <message>
        <source>The code of the breakpoint at %1 is no longer in the file, so it stays on that line.</source>
        <translation>Der Code des Haltepunkts bei %1 steht nicht mehr in der Datei, daher bleibt er auf dieser Zeile.</translation>
    </message>
    <message>
        <source>Several of the program&apos;s files have a kernel of this name.</source>
        <translation>Mehrere Dateien des Programms haben einen Kernel dieses Namens.</translation>
    </message>
    <message>
        <source>Its module has no PTX for this kernel. Build the kernel&apos;s file with -G.</source>
        <translation>Sein Modul hat kein PTX für diesen Kernel. Bauen Sie die Datei des Kernels mit -G.</translation>
    </message>
    <message>
        <source>The kernel launches kernels itself, which a copy of it cannot do.</source>
        <translation>Der Kernel startet selbst Kernel, was eine Kopie von ihm nicht kann.</translation>
    </message>
    <message>
        <source>The kernel calls through a function pointer or a virtual table, which would lead back into the original code.</source>
        <translation>Der Kernel ruft über einen Funktionszeiger oder eine virtuelle Tabelle auf, was in den ursprünglichen Code zurückführen würde.</translation>
    </message>
    <message>
        <source>The kernel stores a function&apos;s address, which would lead other kernels into its copy.</source>
        <translation>Der Kernel speichert die Adresse einer Funktion, was andere Kernel in seine Kopie führen würde.</translation>
    </message>
    <message>
        <source>The kernel calls %1, which was built without -G.</source>
        <translation>Der Kernel ruft %1 auf, das ohne -G gebaut wurde.</translation>
    </message>
    <message>
        <source>The driver runs other code than the %1 code that Warplight expected.</source>
        <translation>Der Treiber führt anderen Code aus als den %1-Code, den Warplight erwartet hat.</translation>
    </message>
    <message>
        <source>Line %1 of its PTX cannot be read.</source>
        <translation>Zeile %1 seines PTX lässt sich nicht lesen.</translation>
    </message>
    <message>
        <source>Its machine code does not hold the PTX that it was made from. Build it with -G.</source>
        <translation>Sein Maschinencode enthält nicht das PTX, aus dem er entstand. Bauen Sie ihn mit -G.</translation>
    </message>
    <message>
        <source>The kernel uses constant memory in a way that a copy cannot follow (%1).</source>
        <translation>Der Kernel nutzt konstanten Speicher auf eine Weise, der eine Kopie nicht folgen kann (%1).</translation>
    </message>
    <message>
        <source>With --check: run to the end without a debugger, and report each finding once.</source>
        <translation>Mit --check: ohne Debugger bis zum Ende laufen und jeden Befund einmal melden.</translation>
    </message>
    <message>
        <source>Write the report to this file, where %p is the process and %r the rank.</source>
        <translation>Den Bericht in diese Datei schreiben; %p steht für den Prozess und %r für den Rang.</translation>
    </message>
    <message>
        <source>--keep-going needs --check.</source>
        <translation>--keep-going braucht --check.</translation>
    </message>
    <message>
        <source>--check needs a program after --, or --project, and does not go with --trace.</source>
        <translation>--check braucht ein Programm nach -- oder --project und passt nicht zu --trace.</translation>
    </message>
    <message>
        <source>--check needs the agent, which --no-agent or the project has switched off.</source>
        <translation>--check braucht den Agenten, den --no-agent oder das Projekt ausgeschaltet hat.</translation>
    </message>
    <message>
        <source>--keep-going runs without a debugger, and so takes no --break, --watch or --record.</source>
        <translation>--keep-going läuft ohne Debugger und nimmt daher weder --break noch --watch oder --record.</translation>
    </message>
    <message>
        <source>(%L1 times)</source>
        <translation>(%L1-mal)</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>Nicht geprüft</translation>
    </message>
    <message>
        <source>“%1” is not a check. Choose from %2, or “all”.</source>
        <translation>„%1“ ist keine Prüfung. Wählen Sie aus %2 oder „all“.</translation>
    </message>
    <message>
        <source>Checks need the agent, which could not be loaded into the program.</source>
        <translation>Prüfungen brauchen den Agenten, der sich nicht in das Programm laden ließ.</translation>
    </message>
    <message>
        <source>A graph failed with %1. Debug the program to see where.</source>
        <translation>Ein Graph ist mit %1 gescheitert. Debuggen Sie das Programm, um zu sehen, wo.</translation>
    </message>
    <message>
        <source>Stopped by a check</source>
        <translation>Von einer Prüfung angehalten</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 has called __trap() at %3. That ends the kernel, and every later CUDA call of this process will fail.</source>
        <translation>Thread %1 von Block %2 hat in %3 __trap() aufgerufen. Das beendet den Kernel, und jeder spätere CUDA-Aufruf dieses Prozesses wird scheitern.</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 has overflowed its stack in %3.</source>
        <translation>Der Stack von Thread %1 von Block %2 ist in %3 übergelaufen.</translation>
    </message>
    <message>
        <source>That function calls itself at %1.</source>
        <translation>Diese Funktion ruft sich in %1 selbst auf.</translation>
    </message>
    <message>
        <source>The limit was set to %L1 bytes for each thread.</source>
        <translation>Die Grenze wurde auf %L1 Byte je Thread gesetzt.</translation>
    </message>
    <message>
        <source>Raise the limit with cudaDeviceSetLimit(cudaLimitStackSize, bytes) before the launch, or use less stack.</source>
        <translation>Erhöhen Sie die Grenze vor dem Start mit cudaDeviceSetLimit(cudaLimitStackSize, bytes), oder benutzen Sie weniger Stack.</translation>
    </message>
    <message>
        <source>The launch gave %L1 bytes of dynamic shared memory. The memory check says how many are needed.</source>
        <translation>Der Start gab %L1 Byte dynamischen gemeinsamen Speicher. Die Speicherprüfung sagt, wie viele nötig sind.</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 waits at the mbarrier on %3, for the end of a phase of parity %4.</source>
        <translation>Thread %1 von Block %2 wartet an der mbarrier in %3 auf das Ende einer Phase der Parität %4.</translation>
    </message>
    <message>
        <source>%L1 of its %L2 arrivals are outstanding.</source>
        <translation>%L1 ihrer %L2 Ankünfte stehen aus.</translation>
    </message>
    <message>
        <source>It expects %L1 more bytes from asynchronous copies.</source>
        <translation>Sie erwartet %L1 weitere Byte aus asynchronen Kopien.</translation>
    </message>
    <message>
        <source>Asynchronous copies have brought %L1 bytes more than it was told to expect.</source>
        <translation>Asynchrone Kopien haben %L1 Byte mehr gebracht, als ihr angekündigt wurden.</translation>
    </message>
    <message>
        <source>a read</source>
        <translation>ein Lesezugriff</translation>
    </message>
    <message>
        <source>a write</source>
        <translation>ein Schreibzugriff</translation>
    </message>
    <message>
        <source>an atomic update</source>
        <translation>eine atomare Änderung</translation>
    </message>
    <message>
        <source>%1 in a graph</source>
        <translation>%1 in einem Graphen</translation>
    </message>
    <message>
        <source>launch %1 of %2</source>
        <translation>Start %1 von %2</translation>
    </message>
    <message>
        <source>%1 at %2, in thread %3 of block %4, %5.</source>
        <translation>%1 in %2, in Thread %3 von Block %4, %5.</translation>
    </message>
    <message>
        <source>Out of bounds</source>
        <translation>Zugriff außerhalb der Grenzen</translation>
    </message>
    <message>
        <source>It is %1 beyond all of the block&apos;s shared memory.</source>
        <translation>Es ist %1 jenseits des gesamten gemeinsamen Speichers des Blocks.</translation>
    </message>
    <message>
        <source>Use after free</source>
        <translation>Zugriff nach der Freigabe</translation>
    </message>
    <message>
        <source>Misaligned address</source>
        <translation>Falsch ausgerichtete Adresse</translation>
    </message>
    <message>
        <source>It is %1 of %3 bytes at %2, which is not a multiple of that size.</source>
        <translation>Es ist %1 von %3 Byte an der Adresse %2, die kein Vielfaches dieser Größe ist.</translation>
    </message>
    <message>
        <source>Race</source>
        <translation>Wettlauf</translation>
    </message>
    <message>
        <source>Lost update</source>
        <translation>Verlorene Änderung</translation>
    </message>
    <message>
        <source>Uninitialised read</source>
        <translation>Lesen eines nicht initialisierten Werts</translation>
    </message>
    <message>
        <source>Nothing has written there.</source>
        <translation>Dorthin wurde nichts geschrieben.</translation>
    </message>
    <message>
        <source>It is %1 in %2, where no thread of the block has written yet.</source>
        <translation>Es ist %1 an einer Stelle, an die noch kein Thread des Blocks geschrieben hat. Ort: %2.</translation>
    </message>
    <message>
        <source>New NaN</source>
        <translation>Neues NaN</translation>
    </message>
    <message>
        <source>It is computed from %1.</source>
        <translation>Der Wert entsteht aus %1.</translation>
    </message>
    <message>
        <source>New infinity</source>
        <translation>Neuer unendlicher Wert</translation>
    </message>
    <message>
        <source>Barrier for a part of the block</source>
        <translation>Barriere für einen Teil des Blocks</translation>
    </message>
    <message>
        <source>Wrong lane mask</source>
        <translation>Falsche Lane-Maske</translation>
    </message>
    <message>
        <source>a line that is not known</source>
        <translation>einer unbekannten Zeile</translation>
    </message>
    <message>
        <source>It is %1 at index %2, of %4 elements in %3.</source>
        <translation>Es ist %1 bei Index %2 von %4 Elementen. Ort: %3.</translation>
    </message>
    <message>
        <source>It is %1 at %2.</source>
        <translation>Es ist %1 bei %2.</translation>
    </message>
    <message>
        <source>Later threads do likewise, as far as thread %1 of block %2.</source>
        <translation>Spätere Threads tun dasselbe, bis zu Thread %1 von Block %2.</translation>
    </message>
    <message>
        <source>shared memory</source>
        <translation>gemeinsamer Speicher</translation>
    </message>
    <message>
        <source>the shared variable %1</source>
        <translation>die gemeinsame Variable %1</translation>
    </message>
    <message>
        <source>It is %1 outside the function&apos;s local variables, %2 bytes from their start. They take %3 bytes.</source>
        <translation>Es ist %1 außerhalb der lokalen Variablen der Funktion, %2 Byte von deren Anfang entfernt. Sie belegen %3 Byte.</translation>
    </message>
    <message>
        <source>The launch gave %1 bytes of dynamic shared memory, and at least %2 are needed.</source>
        <translation>Der Start gab %1 Byte dynamischen gemeinsamen Speicher, und mindestens %2 sind nötig.</translation>
    </message>
    <message>
        <source>an access</source>
        <translation>ein Zugriff</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 also reads and rewrites it at %3, and nothing orders the two. Use an atomic operation, such as atomicAdd().</source>
        <translation>Auch Thread %1 von Block %2 liest und überschreibt den Wert in %3, und nichts ordnet die beiden. Benutzen Sie eine atomare Operation wie atomicAdd().</translation>
    </message>
    <message>
        <source>Thread %1 has gone on to the code behind it without waiting there.</source>
        <translation>Thread %1 ist zum Code dahinter weitergegangen, ohne dort zu warten.</translation>
    </message>
    <message>
        <source>Thread %1 waits at another barrier, at %2.</source>
        <translation>Thread %1 wartet an einer anderen Barriere, in %2.</translation>
    </message>
    <message>
        <source>The mask %1 leaves out lane %2, which runs this.</source>
        <translation>Die Maske %1 lässt Lane %2 aus, die dies ausführt.</translation>
    </message>
    <message>
        <source>It reads lane %2, which the mask %1 leaves out.</source>
        <translation>Gelesen wird Lane %2, die die Maske %1 auslässt.</translation>
    </message>
    <message>
        <source>It is not among the kernels that the project limits checks to.</source>
        <translation>Er gehört nicht zu den Kerneln, auf die das Projekt die Prüfungen beschränkt.</translation>
    </message>
    <message>
        <source>Nothing was found.</source>
        <translation>Es wurde nichts gefunden.</translation>
    </message>
    <message>
        <source>Findings: %L1.</source>
        <translation>Befunde: %L1.</translation>
    </message>
    <message>
        <source>The GPU had no room for %1 that the checks need, so some launches ran without them. Choose fewer checks or a smaller input.</source>
        <translation>Die GPU hatte keinen Platz für %1, die die Prüfungen brauchen, daher liefen manche Starts ohne sie. Wählen Sie weniger Prüfungen oder eine kleinere Eingabe.</translation>
    </message>
    <message>
        <source>The checks took %1 of GPU memory.</source>
        <translation>Die Prüfungen belegten %1 GPU-Speicher.</translation>
    </message>
    <message>
        <source>Its module has no PTX for this GPU. If it is your own, build it with -lineinfo.</source>
        <translation>Sein Modul hat kein PTX für diese GPU. Wenn es Ihr eigenes ist, bauen Sie es mit -lineinfo.</translation>
    </message>
    <message>
        <source>A finding lacks its “kind” or its “message”.</source>
        <translation>Einem Befund fehlt „kind“ oder „message“.</translation>
    </message>
    <message>
        <source>It is not a JSON report of Warplight&apos;s.</source>
        <translation>Es ist kein JSON-Bericht von Warplight.</translation>
    </message>
    <message>
        <source>Cannot open the report %1. %2</source>
        <translation>Der Bericht %1 lässt sich nicht öffnen. %2</translation>
    </message>
    <message>
        <source>It synchronises in a way that the check does not model (%1).</source>
        <translation>Er synchronisiert auf eine Weise, die die Prüfung nicht abbildet (%1).</translation>
    </message>
    <message>
        <source>It writes memory in a way that the check does not follow (%1).</source>
        <translation>Er schreibt Speicher auf eine Weise, die die Prüfung nicht verfolgt (%1).</translation>
    </message>
    <message>
        <source>This Warplight was built without nvcc, and so has no checks.</source>
        <translation>Dieses Warplight wurde ohne nvcc gebaut und hat daher keine Prüfungen.</translation>
    </message>
    <message>
        <source>Rank: %1
</source>
        <translation>Rang: %1
</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>Rang %1</translation>
    </message>
    <message>
        <source>process %1</source>
        <translation>Prozess %1</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>Beendet</translation>
    </message>
    <message>
        <source>It was called from %1.</source>
        <translation>Der Aufruf kam von %1.</translation>
    </message>
    <message>
        <source>The kernel was launched from %1.</source>
        <translation>Der Kernel wurde in %1 gestartet.</translation>
    </message>
    <message>
        <source>The kernel was probably launched from %1.</source>
        <translation>Der Kernel wurde wahrscheinlich in %1 gestartet.</translation>
    </message>
    <message>
        <source>%1 comes from an installed library, which has no variables to show. Look at what your own code has passed to it.</source>
        <translation>%1 stammt aus einer installierten Bibliothek, die keine Variablen zeigen kann. Sehen Sie sich an, was Ihr eigener Code übergeben hat.</translation>
    </message>
    <message>
        <source>%1 has come with a package, and has no lines or variables.</source>
        <translation>%1 stammt aus einem Paket und hat weder Zeilen noch Variablen.</translation>
    </message>
    <message>
        <source>The script %1 names the interpreter %2, which does not exist.</source>
        <translation>Das Skript %1 nennt den Interpreter %2, den es nicht gibt.</translation>
    </message>
    <message>
        <source>The interpreter of %1 is itself a script, more than %2 times over.</source>
        <translation>Der Interpreter von %1 ist selbst ein Skript, und das mehr als %2-mal hintereinander.</translation>
    </message>
    <message>
        <source>%1 is neither a compiled program nor a script. A script names its interpreter in a first line such as “#!/bin/sh”.</source>
        <translation>%1 ist weder ein übersetztes Programm noch ein Skript. Ein Skript nennt seinen Interpreter in einer ersten Zeile wie „#!/bin/sh“.</translation>
    </message>
    <message>
        <source>The breakpoint at %1 was never hit: no process of rank %2 was debugged.</source>
        <translation>Der Haltepunkt in %1 wurde nie erreicht: Kein Prozess mit Rang %2 wurde debuggt.</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>Startet</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Läuft</translation>
    </message>
    <message>
        <source>Stopped at %1</source>
        <translation>Angehalten in %1</translation>
    </message>
    <message>
        <source>Go to Function</source>
        <translation>Gehe zu Funktion</translation>
    </message>
    <message>
        <source>No function in the program&apos;s own source has that in its name.</source>
        <translation>Keine Funktion im eigenen Quelltext des Programms hat das im Namen.</translation>
    </message>
    <message>
        <source>Type a part of the name of a function or a kernel.</source>
        <translation>Geben Sie einen Teil des Namens einer Funktion oder eines Kernels ein.</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>The next statement can be set only in the innermost frame of a host thread.</source>
        <translation>Die nächste Anweisung lässt sich nur im innersten Rahmen eines Host-Threads festlegen.</translation>
    </message>
    <message>
        <source>%1 is not a line of %2, so the next statement cannot be set there.</source>
        <translation>%1 ist keine Zeile von %2, daher lässt sich die nächste Anweisung dort nicht festlegen.</translation>
    </message>
    <message>
        <source>Stopped at an exception</source>
        <translation>Bei einer Ausnahme angehalten</translation>
    </message>
    <message>
        <source>Uncaught exception</source>
        <translation>Nicht gefangene Ausnahme</translation>
    </message>
    <message>
        <source>This tensor&apos;s strides do not let it be drawn as one table. Give a shape and strides for a slice of it.</source>
        <translation>Mit seinen Schritten lässt sich dieser Tensor nicht als eine Tabelle zeichnen. Geben Sie Form und Schritte für einen Ausschnitt an.</translation>
    </message>
    <message>
        <source>A tensor can be read only with Python in the debugger.</source>
        <translation>Ein Tensor lässt sich nur mit Python im Debugger lesen.</translation>
    </message>
    <message>
        <source>This tensor is undefined, sparse or quantized, or its layout is not known.</source>
        <translation>Dieser Tensor ist undefiniert, dünn besetzt oder quantisiert, oder sein Aufbau ist nicht bekannt.</translation>
    </message>
    <message>
        <source>This tensor has no elements in memory.</source>
        <translation>Dieser Tensor hat keine Elemente im Speicher.</translation>
    </message>
    <message>
        <source>%1 returned</source>
        <translation>%1 gab zurück</translation>
    </message>
    <message>
        <source>In all, %1 blocks have threads that wait at a barrier.</source>
        <translation>Insgesamt haben %1 Blöcke Threads, die an einer Barriere warten.</translation>
    </message>
    <message>
        <source>Its what() is “%1”.</source>
        <translation>Ihr what() ist „%1“.</translation>
    </message>
    <message>
        <source>An exception is thrown at %1. Its type cannot be read.</source>
        <translation>In %1 wird eine Ausnahme geworfen. Ihr Typ lässt sich nicht lesen.</translation>
    </message>
    <message>
        <source>An exception of type %1 is thrown at %2.</source>
        <translation>In %2 wird eine Ausnahme vom Typ %1 geworfen.</translation>
    </message>
    <message>
        <source>Nothing catches an exception, whose type cannot be read.</source>
        <translation>Eine Ausnahme, deren Typ sich nicht lesen lässt, wird nirgends gefangen.</translation>
    </message>
    <message>
        <source>Nothing catches an exception of type %1.</source>
        <translation>Eine Ausnahme vom Typ %1 wird nirgends gefangen.</translation>
    </message>
    <message>
        <source>It was thrown at %1.</source>
        <translation>Sie wurde in %1 geworfen.</translation>
    </message>
    <message>
        <source>It was thrown again at %1.</source>
        <translation>Sie wurde in %1 erneut geworfen.</translation>
    </message>
    <message>
        <source>The line that threw it is no longer on the stack.</source>
        <translation>Die Zeile, die sie geworfen hat, ist nicht mehr auf dem Stapel.</translation>
    </message>
    <message>
        <source>To stop at its first throw, switch on Debug → Break on Thrown Exceptions.</source>
        <translation>Um beim ersten Werfen anzuhalten, schalten Sie „Debuggen → Bei geworfenen Ausnahmen anhalten“ ein.</translation>
    </message>
    <message>
        <source>This lasts only until the program is restarted.</source>
        <translation>Das gilt nur, bis das Programm neu gestartet wird.</translation>
    </message>
    <message>
        <source>This is kept when the program is restarted, until you quit Warplight.</source>
        <translation>Das bleibt bei einem Neustart des Programms erhalten, bis Sie Warplight beenden.</translation>
    </message>
    <message>
        <source>Set again: %1</source>
        <translation>Erneut gesetzt: %1</translation>
    </message>
    <message>
        <source>Could not be set again: %1. %2</source>
        <translation>Ließ sich nicht erneut setzen: %1. %2</translation>
    </message>
    <message>
        <source>The map has no such key.</source>
        <translation>Die Map hat keinen solchen Schlüssel.</translation>
    </message>
    <message>
        <source>Only numbers and strings can be looked up in a map. Expand the map to see its elements.</source>
        <translation>In einer Map lassen sich nur Zahlen und Zeichenketten nachschlagen. Klappen Sie die Map auf, um ihre Elemente zu sehen.</translation>
    </message>
    <message>
        <source>The search took more than %1 seconds. Type more of the name.</source>
        <translation>Die Suche hat länger als %1 Sekunden gedauert. Geben Sie mehr vom Namen ein.</translation>
    </message>
    <message>
        <source>Fast</source>
        <translation>Schnell</translation>
    </message>
    <message>
        <source>Not set</source>
        <translation>Nicht gesetzt</translation>
    </message>
    <message>
        <source>Pending</source>
        <translation>Ausstehend</translation>
    </message>
    <message>
        <source>at a barrier</source>
        <translation>an einer Barriere</translation>
    </message>
    <message>
        <source>--log needs a program that runs under the debugger.</source>
        <translation>--log braucht ein Programm, das unter dem Debugger läuft.</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Protokoll</translation>
    </message>
    <message>
        <source>Later rows that were not kept: %L1</source>
        <translation>Spätere Einträge, die nicht aufbewahrt wurden: %L1</translation>
    </message>
    <message>
        <source>“%1” needs a place, and after it an expression to log.</source>
        <translation>„%1“ braucht eine Stelle und danach einen Ausdruck zum Protokollieren.</translation>
    </message>
    <message>
        <source>The header of %1 is damaged.</source>
        <translation>Der Kopf von %1 ist beschädigt.</translation>
    </message>
    <message>
        <source>%1 is not a regular file.</source>
        <translation>%1 ist keine gewöhnliche Datei.</translation>
    </message>
    <message>
        <source>%1 is an archive, as from numpy.savez or torch.save. Save one array with numpy.save.</source>
        <translation>%1 ist ein Archiv, etwa von numpy.savez oder torch.save. Speichern Sie ein einzelnes Array mit numpy.save.</translation>
    </message>
    <message>
        <source>%1 is not a NumPy file. Save the array with numpy.save.</source>
        <translation>%1 ist keine NumPy-Datei. Speichern Sie das Array mit numpy.save.</translation>
    </message>
    <message>
        <source>The array in %1 has no elements.</source>
        <translation>Das Array in %1 hat keine Elemente.</translation>
    </message>
    <message>
        <source>The elements of %1 are not plain numbers. Convert them with astype(float).</source>
        <translation>Die Elemente von %1 sind keine einfachen Zahlen. Wandeln Sie sie mit astype(float) um.</translation>
    </message>
    <message>
        <source>%1 is cut short. It should hold %2 elements.</source>
        <translation>%1 ist abgeschnitten. Die Datei müsste %2 Elemente enthalten.</translation>
    </message>
    <message>
        <source>%1 is in Fortran&apos;s order and over 1 GiB. Save it with numpy.ascontiguousarray.</source>
        <translation>%1 liegt in Fortran-Reihenfolge vor und ist größer als 1 GiB. Speichern Sie das Array mit numpy.ascontiguousarray.</translation>
    </message>
    <message>
        <source>Values can be logged only at a line or a function.</source>
        <translation>Werte lassen sich nur in einer Zeile oder Funktion protokollieren.</translation>
    </message>
    <message>
        <source>“%1” is not a tolerance such as 1e-4 or 0.5%.</source>
        <translation>„%1“ ist keine Toleranz wie 1e-4 oder 0.5%.</translation>
    </message>
    <message>
        <source>Before: %1</source>
        <translation>Vorher: %1</translation>
    </message>
    <message>
        <source>Log on This Line</source>
        <translation>In dieser Zeile protokollieren</translation>
    </message>
    <message>
        <source>It uses the GPU&apos;s own heap, which cannot be saved. Allocate before the launch instead.</source>
        <translation>Er nutzt den eigenen Heap der GPU, der sich nicht sichern lässt. Allokieren Sie stattdessen vor dem Start.</translation>
    </message>
    <message>
        <source>%1 To reach another block, restart with a breakpoint that is limited to it.</source>
        <translation>%1 Um einen anderen Block zu erreichen, starten Sie mit einem Haltepunkt neu, der auf ihn beschränkt ist.</translation>
    </message>
    <message>
        <source>This is launch %L1 of the kernel, and launches came too fast to save each. Choose Debug → Run Again and Save This Launch.</source>
        <translation>Dies ist Start %L1 des Kernels, und die Starts kamen zu schnell, um jeden zu sichern. Wählen Sie Debuggen → Erneut ausführen und diesen Start sichern.</translation>
    </message>
    <message>
        <source>Another host thread could not be kept waiting any longer, and has gone on with a CUDA call.</source>
        <translation>Ein anderer Host-Thread ließ sich nicht länger aufhalten und hat einen CUDA-Aufruf fortgesetzt.</translation>
    </message>
    <message>
        <source>Other work was in flight on the GPU when it began, and did not end within a second. Call cudaDeviceSynchronize() before the launch.</source>
        <translation>Bei seinem Beginn lief andere Arbeit auf der GPU, die nicht binnen einer Sekunde endete. Rufen Sie vor dem Start cudaDeviceSynchronize() auf.</translation>
    </message>
    <message>
        <source>Another GPU or context had work in flight when it began, and a replay would undo that work. Let the program wait for that work before the launch.</source>
        <translation>Bei seinem Beginn lief Arbeit auf einer anderen GPU oder in einem anderen Kontext, und eine Wiederholung würde sie rückgängig machen. Lassen Sie das Programm vor dem Start auf diese Arbeit warten.</translation>
    </message>
    <message>
        <source>Another host thread was in a CUDA call when it began, and did not return within a second. Let the program wait for that thread before the launch.</source>
        <translation>Bei seinem Beginn war ein anderer Host-Thread in einem CUDA-Aufruf, der nicht binnen einer Sekunde zurückkehrte. Lassen Sie das Programm vor dem Start auf diesen Thread warten.</translation>
    </message>
    <message>
        <source>The program shares GPU memory with a graphics API, and that is not saved.</source>
        <translation>Das Programm teilt GPU-Speicher mit einer Grafik-API, und dieser wird nicht gesichert.</translation>
    </message>
    <message>
        <source>The NVIDIA driver is too old. Replay needs driver 555 or later.</source>
        <translation>Der NVIDIA-Treiber ist zu alt. Wiederholen braucht Treiber 555 oder neuer.</translation>
    </message>
    <message>
        <source>A graph was being captured, and saving memory would have spoiled the capture. Stop in a launch from before or after the capture.</source>
        <translation>Es wurde gerade ein Graph aufgezeichnet, und das Sichern hätte die Aufzeichnung verdorben. Halten Sie in einem Start vor oder nach der Aufzeichnung an.</translation>
    </message>
    <message>
        <source>It ran for %1 s without a stop, so the host was let go. It may have been waiting for the host.</source>
        <translation>Er lief %1 s ohne Halt, daher wurde der Host freigegeben. Vielleicht wartete er auf den Host.</translation>
    </message>
    <message>
        <source>It did not end while the host was held, so the host was let go. It may be waiting for the host. If it is only slow, raise replayPatienceSeconds in the project file.</source>
        <translation>Er endete nicht, solange der Host aufgehalten wurde, daher wurde der Host freigegeben. Vielleicht wartet er auf den Host. Ist er nur langsam, erhöhen Sie replayPatienceSeconds in der Projektdatei.</translation>
    </message>
    <message>
        <source>There was no room to save its %1 of memory, on the GPU or the host. Free some, or use a smaller input.</source>
        <translation>Weder auf der GPU noch auf dem Host war Platz, um seine %1 Speicher zu sichern. Geben Sie Speicher frei oder nehmen Sie eine kleinere Eingabe.</translation>
    </message>
    <message>
        <source>The driver would not copy its memory.</source>
        <translation>Der Treiber wollte seinen Speicher nicht kopieren.</translation>
    </message>
    <message>
        <source>The driver would not put the saved memory back, so the program&apos;s GPU memory is now from two different moments. Restart the program. If it goes on, the launch fails.</source>
        <translation>Der Treiber wollte den gesicherten Speicher nicht zurückschreiben, daher stammt der GPU-Speicher des Programms nun aus zwei verschiedenen Zeitpunkten. Starten Sie das Programm neu. Läuft es weiter, schlägt der Start fehl.</translation>
    </message>
    <message>
        <source>%1 is not repeatable. On the same input, the replay has left other values. Bytes that differ: %2, the first at %3. A race or the order of atomics can do that, and so can reading a clock. The program goes on with the result of the first run.</source>
        <translation>%1 ist nicht wiederholbar. Bei gleicher Eingabe hat die Wiederholung andere Werte hinterlassen. Abweichende Bytes: %2, das erste: %3. Ein Wettlauf oder die Reihenfolge atomarer Operationen kann das bewirken, ebenso das Lesen einer Uhr. Das Programm läuft mit dem Ergebnis des ersten Durchlaufs weiter.</translation>
    </message>
    <message>
        <source>Record values at a place in host or GPU code, without stopping. Repeatable.</source>
        <translation>Werte an einer Stelle im Host- oder GPU-Code aufzeichnen, ohne anzuhalten. Wiederholbar.</translation>
    </message>
    <message>
        <source>Without a window: from the first stop, step back over so many lines.</source>
        <translation>Ohne Fenster: vom ersten Halt aus so viele Zeilen zurückgehen.</translation>
    </message>
    <message>
        <source>Without a window: list a local&apos;s values in the focused thread, up to the stop. Repeatable.</source>
        <translation>Ohne Fenster: die Werte einer lokalen Variablen im fokussierten Thread bis zum Halt auflisten. Wiederholbar.</translation>
    </message>
    <message>
        <source>Without a window: find the last write to this GPU memory. The program may run twice.</source>
        <translation>Ohne Fenster: den letzten Schreibzugriff auf diesen GPU-Speicher finden. Das Programm läuft dafür womöglich zweimal.</translation>
    </message>
    <message>
        <source>Compile this file with -G, and launch its kernels in place of the program&apos;s. Repeatable.</source>
        <translation>Diese Datei mit -G übersetzen und ihre Kernel statt denen des Programms starten. Wiederholbar.</translation>
    </message>
    <message>
        <source>The compile_commands.json that tells --rebuild how.</source>
        <translation>Die compile_commands.json mit dem Befehl für --rebuild.</translation>
    </message>
    <message>
        <source>--back takes a number from 1, not “%1”.</source>
        <translation>--back nimmt eine Zahl ab 1, nicht „%1“.</translation>
    </message>
    <message>
        <source>--who-wrote takes one expression.</source>
        <translation>--who-wrote nimmt einen Ausdruck.</translation>
    </message>
    <message>
        <source>--back, --history and --who-wrote need a program that runs under the debugger, and do not go with --record or --screenshot.</source>
        <translation>--back, --history und --who-wrote brauchen ein Programm, das unter dem Debugger läuft, und gehen nicht mit --record oder --screenshot.</translation>
    </message>
    <message>
        <source>--rebuild needs a program that runs under the debugger.</source>
        <translation>--rebuild braucht ein Programm, das unter dem Debugger läuft.</translation>
    </message>
    <message>
        <source>block %1, thread %2</source>
        <translation>Block %1, Thread %2</translation>
    </message>
    <message>
        <source>Rebuilt</source>
        <translation>Neu übersetzt</translation>
    </message>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>%1 (line %2)</source>
        <translation>%1 (Zeile %2)</translation>
    </message>
    <message>
        <source>A copy wrote %1, at %2.</source>
        <translation>Eine Kopie hat %1 geschrieben, bei %2.</translation>
    </message>
    <message>
        <source>A fill wrote %1, at %2.</source>
        <translation>Eine Füllung hat %1 geschrieben, bei %2.</translation>
    </message>
    <message>
        <source>a graph</source>
        <translation>einem Graphen</translation>
    </message>
    <message>
        <source>a launch of %1</source>
        <translation>einem Start von %1</translation>
    </message>
    <message>
        <source>It became %1 in %2, made at %3. The thread is known only for plain writes in code built with -G.</source>
        <translation>Es wurde %1 in %2, ausgelöst bei %3. Der Thread ist nur für einfache Schreibzugriffe in Code mit -G bekannt.</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 wrote %3, at %4 in %5.</source>
        <translation>Thread %1 von Block %2 hat %3 geschrieben, bei %4 in %5.</translation>
    </message>
    <message>
        <source>Running the launch with the other code</source>
        <translation>Der Start läuft mit dem anderen Code</translation>
    </message>
    <message>
        <source>The other code could not be run, so nothing was compared. %1</source>
        <translation>Der andere Code ließ sich nicht ausführen, daher wurde nichts verglichen. %1</translation>
    </message>
    <message>
        <source>The two results were not compared: the GPU has no room for both, or would not run the comparison.</source>
        <translation>Die beiden Ergebnisse wurden nicht verglichen: Die GPU hat keinen Platz für beide oder hat den Vergleich nicht ausgeführt.</translation>
    </message>
    <message>
        <source>a variable of the module</source>
        <translation>eine Variable des Moduls</translation>
    </message>
    <message>
        <source>Stopped after the last launch or copy before your question</source>
        <translation>Angehalten nach dem letzten Start oder der letzten Kopie vor Ihrer Frage</translation>
    </message>
    <message>
        <source>GPU threads have reached the logpoint at %1, and were not logged. %2</source>
        <translation>GPU-Threads haben den Protokollpunkt bei %1 erreicht und wurden nicht protokolliert. %2</translation>
    </message>
    <message>
        <source>Element %1 of %2</source>
        <translation>Element %1 von %2</translation>
    </message>
    <message>
        <source>%1 was read, and is %2</source>
        <translation>%1 wurde gelesen und ist %2</translation>
    </message>
    <message>
        <source>%1 was set to %2</source>
        <translation>%1 wurde auf %2 gesetzt</translation>
    </message>
    <message>
        <source>Stopped in a replay</source>
        <translation>In einer Wiederholung angehalten</translation>
    </message>
    <message>
        <source>This is the start of the launch, and the thread&apos;s past ends here.</source>
        <translation>Das ist der Anfang des Starts, und hier endet die Vergangenheit des Threads.</translation>
    </message>
    <message>
        <source>The thread is in the kernel itself, which nothing has called.</source>
        <translation>Der Thread ist im Kernel selbst, den nichts aufgerufen hat.</translation>
    </message>
    <message>
        <source>Looking for the writer of %1</source>
        <translation>Der Schreiber von %1 wird gesucht</translation>
    </message>
    <message>
        <source>No thread has written %1 in this replay, unless with a bulk copy.</source>
        <translation>In dieser Wiederholung hat kein Thread %1 geschrieben, es sei denn mit einer Blockkopie.</translation>
    </message>
    <message>
        <source>In the replay, that thread did not write there. The kernel does not do the same each time.</source>
        <translation>In der Wiederholung hat dieser Thread nicht dorthin geschrieben. Der Kernel tut nicht jedes Mal dasselbe.</translation>
    </message>
    <message>
        <source>In the replay, this thread took another path and ended earlier.</source>
        <translation>In der Wiederholung nahm dieser Thread einen anderen Weg und endete früher.</translation>
    </message>
    <message>
        <source>The stop is not among the thread&apos;s last %L1 statements, which is as far as Warplight searches.</source>
        <translation>Der Halt liegt nicht unter den letzten %L1 Anweisungen des Threads, und weiter sucht Warplight nicht.</translation>
    </message>
    <message>
        <source>In the replay, this thread took another path and never came to %1.</source>
        <translation>In der Wiederholung nahm dieser Thread einen anderen Weg und kam nie zu %1.</translation>
    </message>
    <message>
        <source>This may not be the same past. In the replay, the thread came to %1 with other values in: %2. A race, a value that you have changed, or one that was never set can do that.</source>
        <translation>Das ist womöglich nicht dieselbe Vergangenheit. In der Wiederholung kam der Thread zu %1 mit anderen Werten in: %2. Das kann an einem Race liegen, an einem von Ihnen geänderten oder an einem nie gesetzten Wert.</translation>
    </message>
    <message>
        <source>The thread comes to %1 with these same values %2 times. Warplight has taken the first for your stop.</source>
        <translation>Der Thread kommt %2-mal mit denselben Werten zu %1. Warplight hat das erste Mal als Ihren Halt genommen.</translation>
    </message>
    <message>
        <source>This launch has %1 blocks of %2 threads.</source>
        <translation>Dieser Start hat %1 Blöcke mit je %2 Threads.</translation>
    </message>
    <message>
        <source>This is not the same past. In the replay, the thread has taken another path, as a race can cause. It stands after as many statements as you asked for.</source>
        <translation>Das ist nicht dieselbe Vergangenheit. In der Wiederholung hat der Thread einen anderen Weg genommen, etwa wegen eines Race. Er steht nach so vielen Anweisungen, wie Sie verlangt haben.</translation>
    </message>
    <message>
        <source>The copy of the kernel could not be run. %1</source>
        <translation>Die Kopie des Kernels ließ sich nicht ausführen. %1</translation>
    </message>
    <message>
        <source>Recording the thread&apos;s past</source>
        <translation>Die Vergangenheit des Threads wird aufgezeichnet</translation>
    </message>
    <message>
        <source>%1 has no address in memory. %2</source>
        <translation>%1 hat keine Adresse im Speicher. %2</translation>
    </message>
    <message>
        <source>%1 is not a number. Name one of its members.</source>
        <translation>%1 ist keine Zahl. Nennen Sie eines seiner Member.</translation>
    </message>
    <message>
        <source>The length after @ must be 1 or more.</source>
        <translation>Die Länge nach @ muss mindestens 1 sein.</translation>
    </message>
    <message>
        <source>%1 is not in the GPU&apos;s global or shared memory.</source>
        <translation>%1 liegt nicht im globalen oder gemeinsamen Speicher der GPU.</translation>
    </message>
    <message>
        <source>byte %1 of shared memory</source>
        <translation>Byte %1 des gemeinsamen Speichers</translation>
    </message>
    <message>
        <source>On this line, nvcc&apos;s debug information names a wrong register for it. History and Grid Watch have its value.</source>
        <translation>In dieser Zeile nennen die Debug-Informationen von nvcc dafür ein falsches Register. „Verlauf“ und „Grid-Werte“ haben den Wert.</translation>
    </message>
    <message>
        <source>The suspect is thread %1 of block %2, whose address lies in the 4 GiB from %3 on, far from the other lanes&apos;.</source>
        <translation>Verdächtig ist Thread %1 von Block %2, dessen Adresse in den 4 GiB ab %3 liegt, weit weg von denen der anderen Lanes.</translation>
    </message>
    <message>
        <source>The folder %1 does not exist.</source>
        <translation>Der Ordner %1 existiert nicht.</translation>
    </message>
    <message>
        <source>The driver gives the GPU no access to the log, or another GPU of this process has it.</source>
        <translation>Der Treiber gibt der GPU keinen Zugriff auf das Protokoll, oder eine andere GPU dieses Prozesses hat es.</translation>
    </message>
    <message>
        <source>%1 is very large, so its findings are listed without a stop. To stop at them, limit the checks to this kernel. Compiling it then takes minutes.</source>
        <translation>%1 ist sehr groß, daher werden seine Befunde ohne Halt aufgelistet. Um dort anzuhalten, beschränken Sie die Prüfungen auf diesen Kernel. Das Übersetzen dauert dann Minuten.</translation>
    </message>
    <message>
        <source>Stopped after the write to %1</source>
        <translation>Angehalten nach dem Schreiben von %1</translation>
    </message>
    <message>
        <source>This launch has changed it, but none of the last %L1 writes in the replay gave this value. Its threads may race, or use a bulk copy.</source>
        <translation>Dieser Start hat es geändert, aber keiner der letzten %L1 Schreibzugriffe in der Wiederholung ergab diesen Wert. Seine Threads haben womöglich ein Race oder nutzen eine Blockkopie.</translation>
    </message>
    <message>
        <source>This run has not made the same allocation, so the program does not do the same each time.</source>
        <translation>Dieser Lauf hat nicht dieselbe Allokation gemacht, das Programm tut also nicht jedes Mal dasselbe.</translation>
    </message>
    <message>
        <source>In this run, the last write gave %1. The program does not do the same each time, or the host writes to this memory directly.</source>
        <translation>In diesem Lauf ergab der letzte Schreibzugriff %1. Das Programm tut nicht jedes Mal dasselbe, oder der Host schreibt direkt in diesen Speicher.</translation>
    </message>
    <message>
        <source>The search for the writer did not come to its end.</source>
        <translation>Die Suche nach dem Schreiber kam nicht zu Ende.</translation>
    </message>
    <message>
        <source>The data breakpoint on %1 does not see every kernel. %2</source>
        <translation>Der Datenhaltepunkt auf %1 sieht nicht jeden Kernel. %2</translation>
    </message>
    <message>
        <source>It sees the kernels that were built with -G, and no copies or fills.</source>
        <translation>Er sieht die Kernel, die mit -G gebaut wurden, aber keine Kopien oder Füllungen.</translation>
    </message>
    <message>
        <source>It was set while a kernel was running, and the GPU takes it over at the next launch, or after Restart Launch.</source>
        <translation>Er wurde gesetzt, während ein Kernel lief. Die GPU übernimmt ihn beim nächsten Start oder nach „Kernel-Start wiederholen“.</translation>
    </message>
    <message>
        <source>The GPU takes it over only if Warplight launches the program with its agent.</source>
        <translation>Die GPU übernimmt ihn nur, wenn Warplight das Programm mit seinem Agenten startet.</translation>
    </message>
    <message>
        <source>This cuda-gdb has no Python. In GPU code built with -rdc, it may then show wrong values for variables on the stack.</source>
        <translation>Dieser cuda-gdb hat kein Python. In GPU-Code mit -rdc zeigt er dann womöglich falsche Werte für Variablen auf dem Stack.</translation>
    </message>
    <message>
        <source>Rebuilding a file needs cuda-gdb and the agent.</source>
        <translation>Das Neuübersetzen einer Datei braucht cuda-gdb und den Agenten.</translation>
    </message>
    <message>
        <source>Compiling %1</source>
        <translation>%1 wird übersetzt</translation>
    </message>
    <message>
        <source>%1 does not compile.</source>
        <translation>%1 lässt sich nicht übersetzen.</translation>
    </message>
    <message>
        <source>This needs the agent, and a kernel that has been launched with a breakpoint set.</source>
        <translation>Das braucht den Agenten und einen Kernel, der bei gesetztem Haltepunkt gestartet wurde.</translation>
    </message>
    <message>
        <source>No build was found that compiles %1 with nvcc.</source>
        <translation>Es wurde kein Build gefunden, der %1 mit nvcc übersetzt.</translation>
    </message>
    <message>
        <source>%1 has no kernel. Choose the file with the kernel that calls this code.</source>
        <translation>%1 hat keinen Kernel. Wählen Sie die Datei mit dem Kernel, der diesen Code aufruft.</translation>
    </message>
    <message>
        <source>%1 That needs a new build of the program, and a restart.</source>
        <translation>%1 Dafür muss das Programm neu gebaut und neu gestartet werden.</translation>
    </message>
    <message>
        <source>Several modules have a kernel named %1, and it is not known which is this file&apos;s.</source>
        <translation>Mehrere Module haben einen Kernel namens %1, und es ist nicht bekannt, welcher zu dieser Datei gehört.</translation>
    </message>
    <message>
        <source>The parameters of %1 in the source are not those in the program. Build it again.</source>
        <translation>Die Parameter von %1 im Quelltext sind nicht die im Programm. Bauen Sie es neu.</translation>
    </message>
    <message>
        <source>The variable %1 has another size in the source than in the program. Build it again.</source>
        <translation>Die Variable %1 hat im Quelltext eine andere Größe als im Programm. Bauen Sie es neu.</translation>
    </message>
    <message>
        <source>%1 runs as the program has it, and not as it was rebuilt. %2</source>
        <translation>%1 läuft so, wie es im Programm steht, und nicht in der neu übersetzten Fassung. %2</translation>
    </message>
    <message>
        <source>The kernel&apos;s code is not known.</source>
        <translation>Der Code des Kernels ist nicht bekannt.</translation>
    </message>
    <message>
        <source>This launch runs the optimised code. Rebuild its file for debugging first.</source>
        <translation>Dieser Start führt den optimierten Code aus. Übersetzen Sie seine Datei zuerst zum Debuggen neu.</translation>
    </message>
    <message>
        <source>The kernel is optimised, and its past can be followed only with -G. Rebuild its file for debugging.</source>
        <translation>Der Kernel ist optimiert, und seine Vergangenheit lässt sich nur mit -G verfolgen. Übersetzen Sie seine Datei zum Debuggen neu.</translation>
    </message>
    <message>
        <source>The launch can write to %1 of GPU memory, and the budget for saving it is %2. The project&apos;s properties can raise it.</source>
        <translation>Der Start kann in %1 GPU-Speicher schreiben, und das Budget zum Sichern beträgt %2. In den Projekteigenschaften lässt es sich erhöhen.</translation>
    </message>
    <message>
        <source>Launches came too fast to save each. Switch on “Save every launch” in the project&apos;s properties, and restart.</source>
        <translation>Die Starts kamen zu schnell, um jeden zu sichern. Schalten Sie in den Projekteigenschaften „Jeden Start sichern“ ein, und starten Sie neu.</translation>
    </message>
    <message>
        <source>The launch points into more than %L1 allocations.</source>
        <translation>Der Start zeigt in mehr als %L1 Allokationen.</translation>
    </message>
    <message>
        <source>It has written to %1, which was not saved because no argument points into it. Choose Debug → Run Again and Save This Launch.</source>
        <translation>Er hat in %1 geschrieben, was nicht gesichert wurde, weil kein Argument dorthin zeigt. Wählen Sie Debuggen → Erneut ausführen und diesen Start sichern.</translation>
    </message>
    <message>
        <source>The driver would not run the kernel that checks the memory which is not saved.</source>
        <translation>Der Treiber hat den Kernel nicht ausgeführt, der den ungesicherten Speicher prüft.</translation>
    </message>
    <message>
        <source>At most %1 data breakpoints can be on GPU memory.</source>
        <translation>Höchstens %1 Datenhaltepunkte können auf GPU-Speicher liegen.</translation>
    </message>
    <message>
        <source>Cannot read the compile commands in %1. %2</source>
        <translation>Die Übersetzungsbefehle in %1 lassen sich nicht lesen. %2</translation>
    </message>
    <message>
        <source>It is not a list.</source>
        <translation>Es ist keine Liste.</translation>
    </message>
    <message>
        <source>The command for %1 does not run nvcc.</source>
        <translation>Der Befehl für %1 ruft nvcc nicht auf.</translation>
    </message>
    <message>
        <source>The parameters of %1 have changed, or the kernel is gone.</source>
        <translation>Die Parameter von %1 haben sich geändert, oder der Kernel fehlt.</translation>
    </message>
    <message>
        <source>The layout of a type in the parameter “%1” of %2 has changed.</source>
        <translation>Der Aufbau eines Typs im Parameter „%1“ von %2 hat sich geändert.</translation>
    </message>
    <message>
        <source>The module&apos;s variable %1 is new, or has another type or first value.</source>
        <translation>Die Modulvariable %1 ist neu oder hat einen anderen Typ oder Anfangswert.</translation>
    </message>
    <message>
        <source>Only a value of 32 or 64 bits that is not a constant can be recorded in optimised code.</source>
        <translation>In optimiertem Code lässt sich nur ein Wert mit 32 oder 64 Bit aufzeichnen, der keine Konstante ist.</translation>
    </message>
    <message>
        <source>The code of lines %1 and %2 cannot be told apart.</source>
        <translation>Der Code der Zeilen %1 und %2 lässt sich nicht auseinanderhalten.</translation>
    </message>
    <message>
        <source>This kernel is optimised, so its variables have no names. Record $loaded or $stored for the line&apos;s first access to global memory, or $result for the last float that it computes.</source>
        <translation>Dieser Kernel ist optimiert, seine Variablen haben also keine Namen. Zeichnen Sie $loaded oder $stored für den ersten Zugriff der Zeile auf globalen Speicher auf, oder $result für die letzte Gleitkommazahl, die sie berechnet.</translation>
    </message>
    <message>
        <source>The optimised code of %1 has no such value.</source>
        <translation>Der optimierte Code von %1 hat keinen solchen Wert.</translation>
    </message>
    <message>
        <source>A logpoint in a kernel takes at most %1 expressions.</source>
        <translation>Ein Protokollpunkt in einem Kernel nimmt höchstens %1 Ausdrücke.</translation>
    </message>
    <message>
        <source>The kernel has more than %L1 statements of your own code.</source>
        <translation>Der Kernel hat mehr als %L1 Anweisungen Ihres eigenen Codes.</translation>
    </message>
    <message>
        <source>Values over &amp;Time</source>
        <translation>Werte im &amp;Zeitverlauf</translation>
    </message>
    <message>
        <source>Where Did This Come From?</source>
        <translation>Woher kommt das?</translation>
    </message>
    <message>
        <source>Who Wrote This?</source>
        <translation>Wer hat das geschrieben?</translation>
    </message>
    <message>
        <source>It points into memory that the program has exported, and that a process outside this run may be using.</source>
        <translation>Er zeigt in Speicher, den das Programm exportiert hat und den ein Prozess außerhalb dieses Laufs benutzen könnte.</translation>
    </message>
    <message>
        <source>The program has imported memory from a process that Warplight cannot keep waiting, and a replay could undo that process&apos;s work.</source>
        <translation>Das Programm hat Speicher aus einem Prozess importiert, den Warplight nicht warten lassen kann, und eine Wiederholung könnte dessen Arbeit rückgängig machen.</translation>
    </message>
    <message>
        <source>It points into memory from cuMemMap, and the program shares such memory with other processes, which Warplight cannot keep waiting.</source>
        <translation>Er zeigt in Speicher aus cuMemMap, und das Programm teilt solchen Speicher mit anderen Prozessen, die Warplight nicht warten lassen kann.</translation>
    </message>
    <message>
        <source>Another process that shares its memory did not come to rest when it began. Let that process run, and have the program wait for its GPU work before the launch.</source>
        <translation>Ein anderer Prozess, der seinen Speicher teilt, kam bei seinem Beginn nicht zur Ruhe. Lassen Sie diesen Prozess laufen und das Programm vor dem Start auf dessen GPU-Arbeit warten.</translation>
    </message>
    <message>
        <source>Open the findings of JSON reports in the window.</source>
        <translation>Die Befunde von JSON-Berichten im Fenster öffnen.</translation>
    </message>
    <message>
        <source>There is not enough memory. “ulimit -v” may be limiting it.</source>
        <translation>Der Speicher reicht nicht. Vielleicht begrenzt ihn „ulimit -v“.</translation>
    </message>
    <message>
        <source>A thread could not be started, for lack of memory or by “ulimit -u”.</source>
        <translation>Ein Thread ließ sich nicht starten, aus Mangel an Speicher oder wegen „ulimit -u“.</translation>
    </message>
    <message>
        <source>Too few files may be open at once. “ulimit -n” raises that limit.</source>
        <translation>Es dürfen zu wenige Dateien zugleich offen sein. „ulimit -n“ hebt diese Grenze an.</translation>
    </message>
    <message>
        <source>No launch of a kernel was seen.</source>
        <translation>Es wurde kein Start eines Kernels gesehen.</translation>
    </message>
    <message>
        <source>%L1 of %L2 launches were checked for %3</source>
        <translation>%L1 von %L2 Starts wurden auf %3 geprüft</translation>
    </message>
    <message>
        <source>%L1 for %2</source>
        <translation>%L1 auf %2</translation>
    </message>
    <message>
        <source>The program has failed: %1.</source>
        <translation>Das Programm ist gescheitert: %1.</translation>
    </message>
    <message>
        <source>The program has ended with status 0.</source>
        <translation>Das Programm hat mit Status 0 geendet.</translation>
    </message>
    <message>
        <source>The program has not ended.</source>
        <translation>Das Programm hat nicht geendet.</translation>
    </message>
    <message>
        <source>So the checks can tell nothing.</source>
        <translation>Die Prüfungen können also nichts sagen.</translation>
    </message>
    <message>
        <source>The checks have not found the cause, which may lie in what they do not see.</source>
        <translation>Die Prüfungen haben die Ursache nicht gefunden. Sie kann in dem liegen, was sie nicht sehen.</translation>
    </message>
    <message>
        <source>What was checked shows no finding, but the rest is not known.</source>
        <translation>Was geprüft wurde, zeigt keinen Befund, aber der Rest ist nicht bekannt.</translation>
    </message>
    <message>
        <source>There is no finding so far.</source>
        <translation>Bisher gibt es keinen Befund.</translation>
    </message>
    <message>
        <source>Any kernel</source>
        <translation>Jeder Kernel</translation>
    </message>
    <message>
        <source>A process that uses CUDA has gone on after the program&apos;s end.</source>
        <translation>Ein Prozess, der CUDA nutzt, ist nach dem Ende des Programms weitergelaufen.</translation>
    </message>
    <message>
        <source>Launch %1 of %2, or work before it, failed with %3. Debug the program to see where.</source>
        <translation>Start %1 von %2 oder Arbeit davor ist mit %3 gescheitert. Debuggen Sie das Programm, um zu sehen, wo.</translation>
    </message>
    <message>
        <source>It has given up waiting at an mbarrier, for the end of a phase of parity %1.</source>
        <translation>Er hat es aufgegeben, an einer mbarrier auf das Ende einer Phase mit Parität %1 zu warten.</translation>
    </message>
    <message>
        <source>It may have given up waiting at an mbarrier, but its registers no longer tell at which. Words of its block&apos;s shared memory that look like one with an open phase: %L1.</source>
        <translation>Er hat vielleicht das Warten an einer mbarrier aufgegeben, aber seine Register sagen nicht mehr, an welcher. Wörter im gemeinsamen Speicher seines Blocks, die wie eine mit offener Phase aussehen: %L1.</translation>
    </message>
    <message>
        <source>At byte %L1: %2</source>
        <translation>Bei Byte %L1: %2</translation>
    </message>
    <message>
        <source>Cannot make %1: %2.</source>
        <translation>%1 kann nicht angelegt werden: %2.</translation>
    </message>
    <message>
        <source>Its blocks may wait for each other, and fewer blocks of a copy would run at once. So the original has run.</source>
        <translation>Seine Blöcke warten vielleicht aufeinander, und von einer Kopie liefen weniger Blöcke zugleich. Daher ist das Original gelaufen.</translation>
    </message>
    <message>
        <source>The program launches it with a deprecated call, which no copy can stand in for.</source>
        <translation>Das Programm startet ihn mit einem veralteten Aufruf, bei dem keine Kopie einspringen kann.</translation>
    </message>
    <message>
        <source>NVRTC has refused the option that Warplight adds, in %L1 compilations. They were made as the program asked, so their kernels have no lines.</source>
        <translation>NVRTC hat die Option, die Warplight hinzufügt, in %L1 Übersetzungen abgelehnt. Sie liefen so, wie das Programm es verlangt hat, daher haben ihre Kernel keine Zeilen.</translation>
    </message>
    <message>
        <source>The host stopped waiting for a launch, and did not see it end. Its later findings may be missing.</source>
        <translation>Der Host hat aufgehört, auf einen Start zu warten, und sein Ende nicht gesehen. Seine späteren Befunde können fehlen.</translation>
    </message>
    <message>
        <source>It has touched memory whose bounds the driver does not tell, such as the device heap. Its other accesses are checked.</source>
        <translation>Er hat Speicher berührt, dessen Grenzen der Treiber nicht nennt, etwa den Heap der GPU. Seine übrigen Zugriffe werden geprüft.</translation>
    </message>
    <message>
        <source>It has run beside another launch, which this check cannot follow.</source>
        <translation>Er ist neben einem anderen Start gelaufen, was diese Prüfung nicht verfolgen kann.</translation>
    </message>
    <message>
        <source>In some blocks, shared memory and barriers were not followed, since too many ran at once.</source>
        <translation>In manchen Blöcken wurden gemeinsamer Speicher und Barrieren nicht verfolgt, weil zu viele zugleich liefen.</translation>
    </message>
    <message>
        <source>A graph has kernels that Warplight cannot see, such as those of a conditional node.</source>
        <translation>Ein Graph hat Kernel, die Warplight nicht sehen kann, etwa die eines bedingten Knotens.</translation>
    </message>
    <message>
        <source>Its original has run in place of a copy.</source>
        <translation>Sein Original ist anstelle einer Kopie gelaufen.</translation>
    </message>
    <message>
        <source>It is %1 in the shared memory of block %2 of a cluster, which has %3 blocks.</source>
        <translation>Es ist %1 im gemeinsamen Speicher von Block %2 eines Clusters, der %3 Blöcke hat.</translation>
    </message>
    <message>
        <source>It is %1 at %2, which is not a multiple of %3.</source>
        <translation>Es ist %1 bei %2, was kein Vielfaches von %3 ist.</translation>
    </message>
    <message>
        <source>The undefined value is used at %1.</source>
        <translation>Der undefinierte Wert wird bei %1 verwendet.</translation>
    </message>
    <message>
        <source>That read is thread %1&apos;s. The undefined value has come through shared memory, and is used at %2.</source>
        <translation>Gelesen hat Thread %1. Der undefinierte Wert kam über den gemeinsamen Speicher und wird bei %2 verwendet.</translation>
    </message>
    <message>
        <source>It is %1 at %2, which is in none of the program&apos;s buffers.</source>
        <translation>Es ist %1 bei %2, was in keinem Puffer des Programms liegt.</translation>
    </message>
    <message>
        <source>the variable %1</source>
        <translation>die Variable %1</translation>
    </message>
    <message>
        <source>It reads lane %2, which the mask %1 names but which is absent.</source>
        <translation>Gelesen wird Lane %2, die die Maske %1 nennt, die aber fehlt.</translation>
    </message>
    <message>
        <source>Pinned or managed memory has changed since it began, in %1. Another host thread may have written there, so it cannot be put back safely. Restart, and stop in the block that you want.</source>
        <translation>Gepinnter oder verwalteter Speicher hat sich seit seinem Beginn geändert (%1). Ein anderer Host-Thread kann dort geschrieben haben, daher lässt er sich nicht gefahrlos zurücksetzen. Starten Sie neu und halten Sie im gewünschten Block an.</translation>
    </message>
    <message>
        <source>Memory that is shared with another process or a device has changed since it began, in %1. That was not saved, because no argument points into it.</source>
        <translation>Speicher, der mit einem anderen Prozess oder einem Gerät geteilt wird, hat sich seit seinem Beginn geändert (%1). Er wurde nicht gesichert, weil kein Argument hineinzeigt.</translation>
    </message>
    <message>
        <source>A network card or a drive writes into the program&apos;s GPU memory, and a replay could undo what has arrived.</source>
        <translation>Eine Netzwerkkarte oder ein Laufwerk schreibt in den GPU-Speicher des Programms, und eine Wiederholung könnte Angekommenes rückgängig machen.</translation>
    </message>
    <message>
        <source>An argument points into the host&apos;s ordinary memory, which this GPU can write and which cannot be saved.</source>
        <translation>Ein Argument zeigt in gewöhnlichen Host-Speicher, den diese GPU beschreiben kann und der sich nicht sichern lässt.</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>Die Datei ist leer.</translation>
    </message>
    <message>
        <source>The report %1 does not count what was checked. %2</source>
        <translation>Der Bericht %1 zählt nicht, was geprüft wurde. %2</translation>
    </message>
    <message>
        <source>%L1 of %L2 reports were read.</source>
        <translation>%L1 von %L2 Berichten wurden gelesen.</translation>
    </message>
    <message>
        <source>It has an instruction whose effect Warplight does not know (%1).</source>
        <translation>Er hat einen Befehl, dessen Wirkung Warplight nicht kennt (%1).</translation>
    </message>
    <message>
        <source>Its accesses are checked, but not those of %1.</source>
        <translation>Seine Zugriffe werden geprüft, aber nicht die von %1.</translation>
    </message>
    <message>
        <source>The launches of some of the run&apos;s processes are not known.</source>
        <translation>Die Starts mancher Prozesse des Laufs sind nicht bekannt.</translation>
    </message>
    <message>
        <source>&amp;Memory: out of bounds, use after free, misalignment</source>
        <translation>&amp;Speicher: Zugriff außerhalb der Grenzen, nach der Freigabe oder falsch ausgerichtet</translation>
    </message>
    <message>
        <source>Reads of &amp;uninitialised memory</source>
        <translation>Lesen von &amp;nicht initialisiertem Speicher</translation>
    </message>
    <message>
        <source>The first &amp;NaN or overflow</source>
        <translation>Das &amp;erste NaN oder der erste Überlauf</translation>
    </message>
    <message>
        <source>&amp;Synchronisation: wrong lane masks, barriers for a part of a block</source>
        <translation>S&amp;ynchronisation: falsche Lane-Masken, Barrieren für einen Teil eines Blocks</translation>
    </message>
    <message>
        <source>%1 cannot go from state %2 to state %3. This is a fault in Warplight.</source>
        <translation>%1 kann nicht von Zustand %2 in Zustand %3 wechseln. Das ist ein Fehler in Warplight.</translation>
    </message>
    <message>
        <source>“%1” lives on the GPU, and has no address there yet. Set the breakpoint again at a stop in a kernel.</source>
        <translation>„%1“ liegt auf der GPU und hat dort noch keine Adresse. Setzen Sie den Haltepunkt bei einem Halt in einem Kernel erneut.</translation>
    </message>
    <message>
        <source>The agent has lost track of it. This is a fault in Warplight.</source>
        <translation>Der Agent hat den Überblick darüber verloren. Das ist ein Fehler in Warplight.</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>&amp;Order: races between streams, and between a stream and the host</source>
        <translation>Reihen&amp;folge: Wettläufe zwischen Streams sowie zwischen einem Stream und dem Host</translation>
    </message>
    <message>
        <source>&amp;Leaks: buffers that pile up and are never used again</source>
        <translation>&amp;Lecks: Puffer, die sich anhäufen und nie wieder verwendet werden</translation>
    </message>
    <message>
        <source>Checked only at their buffers: %1.</source>
        <translation>Nur an ihren Puffern geprüft: %1.</translation>
    </message>
    <message>
        <source>Notes: %L1.</source>
        <translation>Hinweise: %L1.</translation>
    </message>
    <message>
        <source>The driver does not tell its parameters, which needs driver 550 or later.</source>
        <translation>Der Treiber nennt seine Parameter nicht; dazu ist Treiber 550 oder neuer nötig.</translation>
    </message>
    <message>
        <source>It shares a buffer with an operation that is not in order with it, and what each does there is not known.</source>
        <translation>Er teilt einen Puffer mit einer Operation, zu der keine Reihenfolge besteht, und was beide dort tun, ist unbekannt.</translation>
    </message>
    <message>
        <source>The types of its buffers are not known, or it runs in a graph.</source>
        <translation>Die Typen seiner Puffer sind unbekannt, oder er läuft in einem Graphen.</translation>
    </message>
    <message>
        <source>Warplight could not tell which buffers or which stream it has.</source>
        <translation>Warplight konnte seine Puffer oder seinen Stream nicht bestimmen.</translation>
    </message>
    <message>
        <source>Its buffers are checked from outside.</source>
        <translation>Seine Puffer werden von außen geprüft.</translation>
    </message>
    <message>
        <source>Warplight does not know the memory pool of this release of %1. The pool hides an overrun from one array into the next, each reuse of memory, and the arrays&apos; types.</source>
        <translation>Warplight kennt den Speicherpool dieser Version von %1 nicht. Der Pool verbirgt Überläufe von einem Array ins nächste, jede Wiederverwendung von Speicher und die Typen der Arrays.</translation>
    </message>
    <message>
        <source>Some operations share a buffer and are not in order, and what they do there is not known.</source>
        <translation>Einige Operationen teilen einen Puffer ohne feste Reihenfolge, und was sie dort tun, ist unbekannt.</translation>
    </message>
    <message>
        <source>Buffers without a fence, which a closed kernel could read past unseen: %L1.</source>
        <translation>Puffer ohne Schutzseite, über deren Ende ein geschlossener Kernel unbemerkt lesen könnte: %L1.</translation>
    </message>
    <message>
        <source>Leak at %1. %2 buffers from there have piled up, and were never used again. They take %3 bytes, which is %4.</source>
        <translation>Leck bei %1. %2 Puffer von dort haben sich angehäuft und wurden nie wieder verwendet. Sie belegen %3 Bytes, also %4.</translation>
    </message>
    <message>
        <source>Stream race</source>
        <translation>Wettlauf zwischen Streams</translation>
    </message>
    <message>
        <source>Possible stream race</source>
        <translation>Möglicher Wettlauf zwischen Streams</translation>
    </message>
    <message>
        <source>The bytes behind %1 were overwritten by the end of %2. The first is %3.</source>
        <translation>Die Bytes hinter einem Puffer (%1) wurden überschrieben, spätestens durch: %2. Das erste ist %3.</translation>
    </message>
    <message>
        <source>It is %1 by %2. It goes %3 bytes past the end of %4.</source>
        <translation>Es ist %1 (Urheber: %2). Er reicht %3 Bytes über das Ende hinaus: %4.</translation>
    </message>
    <message>
        <source>the default stream</source>
        <translation>Standard-Stream</translation>
    </message>
    <message>
        <source>stream %1</source>
        <translation>Stream %1</translation>
    </message>
    <message>
        <source>the host</source>
        <translation>der Host</translation>
    </message>
    <message>
        <source>a copy</source>
        <translation>eine Kopie</translation>
    </message>
    <message>
        <source>a fill</source>
        <translation>eine Füllung</translation>
    </message>
    <message>
        <source>an allocation</source>
        <translation>eine Speicheranforderung</translation>
    </message>
    <message>
        <source>a free</source>
        <translation>eine Freigabe</translation>
    </message>
    <message>
        <source>the backward pass of %1</source>
        <translation>Rückwärtslauf von %1</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1 bei %2</translation>
    </message>
    <message>
        <source>element %1</source>
        <translation>Element %1</translation>
    </message>
    <message>
        <source>byte %1</source>
        <translation>Byte %1</translation>
    </message>
    <message>
        <source>It is %1 by %2. It meets %3 by %4.</source>
        <translation>Es ist %1 (Urheber: %2). Ihm steht %3 gegenüber (Urheber: %4).</translation>
    </message>
    <message>
        <source>Both are in %1.</source>
        <translation>Beide betreffen: %1.</translation>
    </message>
    <message>
        <source>Both are at %1 of %2.</source>
        <translation>Beide betreffen %1 in: %2.</translation>
    </message>
    <message>
        <source>The host has not waited for that copy. Wait for %1 first, or for an event after the copy.</source>
        <translation>Der Host hat nicht auf diese Kopie gewartet. Warten Sie zuerst auf %1 oder auf ein Ereignis nach der Kopie.</translation>
    </message>
    <message>
        <source>Neither of the two nodes depends on the other.</source>
        <translation>Keiner der beiden Knoten hängt vom anderen ab.</translation>
    </message>
    <message>
        <source>Nothing makes %1 wait for %2. Put both into one stream, or record an event after the earlier one and have the later one&apos;s stream wait for it.</source>
        <translation>Nichts lässt %1 auf %2 warten. Legen Sie beide in einen Stream, oder zeichnen Sie nach der früheren Operation ein Ereignis auf und lassen Sie den Stream der späteren darauf warten.</translation>
    </message>
    <message>
        <source>It is in %1, which uses %2. The pool has given that the memory of %3, although %4 by %5 may still be to come. Call record_stream() before the free, or make %6 wait for %7.</source>
        <translation>Betroffen ist %1; verwendet wird: %2. Der Pool hat dafür fremden Speicher vergeben (%3), obwohl %4 noch ausstehen kann (Urheber: %5). Rufen Sie vor der Freigabe record_stream() auf, oder lassen Sie %6 auf %7 warten.</translation>
    </message>
    <message>
        <source>A dependent launch may start before the launch ahead of it has ended. Call cudaGridDependencySynchronize() before this access.</source>
        <translation>Ein abhängiger Start kann beginnen, bevor der Start vor ihm beendet ist. Rufen Sie vor diesem Zugriff cudaGridDependencySynchronize() auf.</translation>
    </message>
    <message>
        <source>Warplight sees nothing that orders %1 after %2, and both name %3. It could not prove that they race.</source>
        <translation>Warplight sieht nichts, was sicherstellt, dass %1 erst läuft, wenn %2 beendet ist, und beide nennen: %3. Ein Wettlauf ließ sich nicht beweisen.</translation>
    </message>
    <message>
        <source>It is in %1, which still has a pointer into %2.</source>
        <translation>Betroffen ist %1, mit einem verbliebenen Zeiger in: %2.</translation>
    </message>
    <message>
        <source>Possible use after free</source>
        <translation>Möglicher Zugriff nach der Freigabe</translation>
    </message>
    <message>
        <source>Whether it follows that pointer is not known.</source>
        <translation>Ob diesem Zeiger gefolgt wird, ist unbekannt.</translation>
    </message>
    <message>
        <source>It is in %1, which has touched an address without memory.</source>
        <translation>Betroffen ist %1: Dort wurde auf eine Adresse ohne Speicher zugegriffen.</translation>
    </message>
    <message>
        <source>It was made by %1. The first is %2 of %3.</source>
        <translation>Urheber ist %1. Zuerst betroffen ist %2 in: %3.</translation>
    </message>
    <message>
        <source>from %1 to %2 in %3</source>
        <translation>von %1 bis %2 (%3)</translation>
    </message>
    <message>
        <source>Its inputs had none, and ranged %1.</source>
        <translation>Die Eingaben enthielten keinen solchen Wert und reichten %1.</translation>
    </message>
    <message>
        <source>Buffers of the launch whose numbers are not known: %L1.</source>
        <translation>Puffer des Starts, deren Zahlen unbekannt sind: %L1.</translation>
    </message>
    <message>
        <source>The program scales its loss, and drops such a step.</source>
        <translation>Das Programm skaliert seinen Verlust und verwirft einen solchen Schritt.</translation>
    </message>
    <message>
        <source>in a pool</source>
        <translation>in einem Pool</translation>
    </message>
    <message>
        <source>a tensor %1</source>
        <translation>Tensor %1</translation>
    </message>
    <message>
        <source>the tensor %1 allocated at %2</source>
        <translation>Tensor %1, angelegt bei %2</translation>
    </message>
    <message>
        <source>others</source>
        <translation>weitere</translation>
    </message>
    <message>
        <source>That happens just past the end of a buffer, and in a freed one. The launch&apos;s buffers are %1.</source>
        <translation>Das geschieht knapp hinter dem Ende eines Puffers und in einem freigegebenen. Die Puffer des Starts sind: %1.</translation>
    </message>
    <message>
        <source>copy</source>
        <translation>Kopie</translation>
    </message>
    <message>
        <source>fill</source>
        <translation>Füllen</translation>
    </message>
    <message>
        <source>graph</source>
        <translation>Graph</translation>
    </message>
    <message>
        <source>allocation</source>
        <translation>Anforderung</translation>
    </message>
    <message>
        <source>free</source>
        <translation>Freigabe</translation>
    </message>
    <message>
        <source>host code</source>
        <translation>Host-Code</translation>
    </message>
    <message>
        <source>wait</source>
        <translation>Warten</translation>
    </message>
    <message>
        <source>It cannot run without its writes.</source>
        <translation>Er kann ohne seine Schreibzugriffe nicht laufen.</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>Default stream</source>
        <translation>Standard-Stream</translation>
    </message>
    <message>
        <source>Thrown C++ exceptions</source>
        <translation>Geworfene C++-Ausnahmen</translation>
    </message>
    <message>
        <source>A hit count is a number, such as 10. The breakpoint stops from that hit on.</source>
        <translation>Eine Trefferzahl ist eine Zahl wie 10. Der Haltepunkt hält ab diesem Treffer an.</translation>
    </message>
    <message>
        <source>the number of a process</source>
        <translation>die Nummer eines Prozesses</translation>
    </message>
    <message>
        <source>The configuration needs a “program” or a “coreDumpPath”.</source>
        <translation>Die Konfiguration braucht „program“ oder „coreDumpPath“.</translation>
    </message>
    <message>
        <source>A message is not JSON: %1.</source>
        <translation>Eine Nachricht ist kein JSON: %1.</translation>
    </message>
    <message>
        <source>A message is not a JSON object.</source>
        <translation>Eine Nachricht ist kein JSON-Objekt.</translation>
    </message>
    <message>
        <source>A message has no valid Content-Length.</source>
        <translation>Eine Nachricht hat keine gültige Content-Length.</translation>
    </message>
    <message>
        <source>A message has %L1 bytes, and the limit is %L2.</source>
        <translation>Eine Nachricht hat %L1 Bytes; die Grenze ist %L2.</translation>
    </message>
    <message>
        <source>Disassembly needs an address, and a count of at most %L1.</source>
        <translation>Das Disassemblieren braucht eine Adresse und eine Anzahl von höchstens %L1.</translation>
    </message>
    <message>
        <source>No instruction of the chosen frame&apos;s function is at %1.</source>
        <translation>Bei %1 liegt kein Befehl der Funktion des gewählten Rahmens.</translation>
    </message>
    <message>
        <source>Stop at the first bug of these kinds: memory, races, init, nan, sync, order, leaks, or all.</source>
        <translation>Beim ersten Fehler dieser Arten anhalten: memory, races, init, nan, sync, order, leaks oder all.</translation>
    </message>
    <message>
        <source>Serve an editor: speak the Debug Adapter Protocol on standard input and output.</source>
        <translation>Einen Editor bedienen: das Debug Adapter Protocol über Standardeingabe und -ausgabe sprechen.</translation>
    </message>
    <message>
        <source>--report takes “text”, “json” or “sarif”, not “%1”.</source>
        <translation>--report erwartet „text“, „json“ oder „sarif“, nicht „%1“.</translation>
    </message>
    <message>
        <source>--dap takes no other option. The editor says what to debug.</source>
        <translation>--dap verträgt keine weitere Option. Was zu debuggen ist, sagt der Editor.</translation>
    </message>
    <message>
        <source>Configure %1 in %2</source>
        <translation>%1 in %2 konfigurieren</translation>
    </message>
    <message>
        <source>That build exists already.</source>
        <translation>Diesen Build gibt es schon.</translation>
    </message>
    <message>
        <source>Kernels have variables, and are slow</source>
        <translation>Kernel haben Variablen und sind langsam</translation>
    </message>
    <message>
        <source>Kernels are optimised, and have lines</source>
        <translation>Kernel sind optimiert und haben Zeilen</translation>
    </message>
    <message>
        <source>Choose a Build</source>
        <translation>Build wählen</translation>
    </message>
    <message>
        <source>%1 has neither a CMakeCache.txt nor a CMakeLists.txt.</source>
        <translation>%1 enthält weder CMakeCache.txt noch CMakeLists.txt.</translation>
    </message>
    <message>
        <source>Another Build…</source>
        <translation>Anderer Build…</translation>
    </message>
    <message>
        <source>Choose a CMake Build or Source Folder</source>
        <translation>Build- oder Quellordner von CMake wählen</translation>
    </message>
    <message>
        <source>The program&apos;s source files are listed here once it has stopped. F10 stops it at main.</source>
        <translation>Die Quelldateien des Programms stehen hier, sobald es angehalten hat. F10 hält es bei main an.</translation>
    </message>
    <message>
        <source>Change the Key of a Command</source>
        <translation>Taste eines Befehls ändern</translation>
    </message>
    <message>
        <source>Not checked for %1. %2</source>
        <translation>Nicht auf %1 geprüft. %2</translation>
    </message>
    <message>
        <source>one other, which is at %1</source>
        <translation>einen weiteren, der bei %1 steht</translation>
    </message>
    <message>
        <source>%1 others, the first of which is at %2</source>
        <translation>%1 weitere, deren erster bei %2 steht</translation>
    </message>
    <message>
        <source>%1, %2 threads wait at the barrier on %3 for %4.</source>
        <translation>%1 warten %2 Threads an der Barriere in %3 auf %4.</translation>
    </message>
    <message>
        <source>It has no entry of the type “warplight”, “cuda-gdb” or “cppdbg”.</source>
        <translation>Sie hat keinen Eintrag vom Typ „warplight“, „cuda-gdb“ oder „cppdbg“.</translation>
    </message>
    <message>
        <source>The command has more than %1 files of options.</source>
        <translation>Der Befehl hat mehr als %1 Optionsdateien.</translation>
    </message>
    <message>
        <source>&amp;Races between threads, in shared and global memory</source>
        <translation>&amp;Wettläufe zwischen Threads, in gemeinsamem und globalem Speicher</translation>
    </message>
    <message>
        <source>Its graph could not be run one kernel at a time, which this check needs.</source>
        <translation>Sein Graph ließ sich nicht Kernel für Kernel ausführen, was diese Prüfung braucht.</translation>
    </message>
    <message>
        <source>The check lost track in it: it has a tensor copy that is no plain tile, or more barriers, mbarriers or fences than can be counted.</source>
        <translation>Die Prüfung hat darin den Überblick verloren: Er hat eine Tensorkopie, die keine einfache Kachel ist, oder mehr Barrieren, mbarriers oder Fences, als sich zählen lassen.</translation>
    </message>
    <message>
        <source>Races between its blocks were not all looked for, since the notes for that would have taken too much GPU memory.</source>
        <translation>Nicht alle Wettläufe zwischen seinen Blöcken wurden gesucht, da die Aufzeichnungen dafür zu viel GPU-Speicher gebraucht hätten.</translation>
    </message>
    <message>
        <source>%1 by %2</source>
        <translation>%1 durch %2</translation>
    </message>
    <message>
        <source>Race between blocks</source>
        <translation>Wettlauf zwischen Blöcken</translation>
    </message>
    <message>
        <source>Wait that ends too early</source>
        <translation>Warten, das zu früh endet</translation>
    </message>
    <message>
        <source>It is %1 in %2.</source>
        <translation>Es ist %1 in %2.</translation>
    </message>
    <message>
        <source>That access goes on in the background, and no thread has waited for its end yet.</source>
        <translation>Jener Zugriff läuft im Hintergrund, und noch kein Thread hat auf sein Ende gewartet.</translation>
    </message>
    <message>
        <source>That access goes on in the background. Another thread waits for its end, but there is no barrier between that wait and this access.</source>
        <translation>Jener Zugriff läuft im Hintergrund. Ein anderer Thread wartet auf sein Ende, aber zwischen jenem Warten und diesem Zugriff liegt keine Barriere.</translation>
    </message>
    <message>
        <source>There is no barrier of the cluster, and no mbarrier, between the two.</source>
        <translation>Zwischen beiden liegt keine Barriere des Clusters und keine mbarrier.</translation>
    </message>
    <message>
        <source>There is no barrier, mbarrier or flag that orders the two.</source>
        <translation>Keine Barriere, keine mbarrier und kein Flag ordnet die beiden.</translation>
    </message>
    <message>
        <source>There is no %1 between the two.</source>
        <translation>Zwischen beiden liegt kein %1.</translation>
    </message>
    <message>
        <source>%1 of block %2</source>
        <translation>%1 von Block %2</translation>
    </message>
    <message>
        <source>It is %1 in %2, where thread %3 has made %4 at %5.</source>
        <translation>Es ist %1 in %2. Dort gab es schon %4 von Thread %3 bei %5.</translation>
    </message>
    <message>
        <source>That block has not published it since. This takes a __threadfence() after the write, and before the atomic or flag that signals it.</source>
        <translation>Jener Block hat es seitdem nicht veröffentlicht. Dazu gehört ein __threadfence() nach dem Schreiben und vor der atomaren Operation oder dem Flag, das es meldet.</translation>
    </message>
    <message>
        <source>This block has not waited for that one.</source>
        <translation>Dieser Block hat nicht auf jenen gewartet.</translation>
    </message>
    <message>
        <source>This read gets the old value from its cache. It needs a __threadfence() after the atomic or flag that it has waited for.</source>
        <translation>Dieses Lesen erhält den alten Wert aus seinem Cache. Es braucht ein __threadfence() nach der atomaren Operation oder dem Flag, auf das es gewartet hat.</translation>
    </message>
    <message>
        <source>Nothing orders the two. To update one value from several blocks, use an atomic operation, such as atomicAdd().</source>
        <translation>Nichts ordnet die beiden. Um einen Wert aus mehreren Blöcken zu ändern, nehmen Sie eine atomare Operation wie atomicAdd().</translation>
    </message>
    <message>
        <source>Nothing orders the two, since __syncthreads() holds only within a block.</source>
        <translation>Nichts ordnet die beiden, denn __syncthreads() gilt nur innerhalb eines Blocks.</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 has made %3 there, at %4.</source>
        <translation>Dort gab es schon %3 von Thread %1 in Block %2, bei %4.</translation>
    </message>
    <message>
        <source>The mbarrier expects %1 bytes fewer than its copies bring, so its phase ends before they do. Thread %2 has started the last of them at %3.</source>
        <translation>Die mbarrier erwartet %1 Bytes weniger, als ihre Kopien bringen, daher endet ihre Phase vor ihnen. Thread %2 hat die letzte davon bei %3 gestartet.</translation>
    </message>
    <message>
        <source>Overflow</source>
        <translation>Überlauf</translation>
    </message>
    <message>
        <source>This product of tensor cores has a result that is not finite, though all its operands are.</source>
        <translation>Dieses Produkt der Tensorkerne hat ein Ergebnis, das nicht endlich ist, obwohl alle Operanden es sind.</translation>
    </message>
    <message>
        <source>Its tensor memory is not checked (%1).</source>
        <translation>Sein Tensorspeicher wird nicht geprüft (%1).</translation>
    </message>
    <message>
        <source>Its masks are checked, but not its barriers, since one serves both the whole block and a part of it.</source>
        <translation>Seine Masken werden geprüft, seine Barrieren aber nicht, da eine sowohl dem ganzen Block als auch einem Teil davon dient.</translation>
    </message>
    <message>
        <source>Join the ranks on standby of this Slurm job.</source>
        <translation>Den Rängen in Bereitschaft dieses Slurm-Jobs beitreten.</translation>
    </message>
    <message>
        <source>Join the ranks on standby on these hosts, through ssh.</source>
        <translation>Den Rängen in Bereitschaft auf diesen Hosts über ssh beitreten.</translation>
    </message>
    <message>
        <source>Without a window: pause every process after so long, and report their merged stacks.</source>
        <translation>Ohne Fenster: nach dieser Zeit alle Prozesse anhalten und ihre zusammengeführten Stapel ausgeben.</translation>
    </message>
    <message>
        <source>Give only one of --job and --hosts.</source>
        <translation>Geben Sie nur --job oder --hosts an.</translation>
    </message>
    <message>
        <source>--job and --hosts do not go with --attach, --core, --trace or --check.</source>
        <translation>--job und --hosts passen nicht zu --attach, --core, --trace oder --check.</translation>
    </message>
    <message>
        <source>--pause-after takes a number of seconds up to three weeks, not “%1”.</source>
        <translation>--pause-after erwartet eine Zahl von Sekunden bis zu drei Wochen, nicht „%1“.</translation>
    </message>
    <message>
        <source>--pause-after needs a program that runs under the debugger.</source>
        <translation>--pause-after braucht ein Programm, das unter dem Debugger läuft.</translation>
    </message>
    <message>
        <source>The program&apos;s functions are listed here once it has stopped. F10 stops it at main.</source>
        <translation>Die Funktionen des Programms stehen hier, sobald es angehalten hat. F10 hält es bei main an.</translation>
    </message>
    <message>
        <source>Merged stacks, outermost frame first</source>
        <translation>Zusammengeführte Stapel, äußerster Rahmen zuerst</translation>
    </message>
    <message>
        <source>… %1 frames of libraries</source>
        <translation>… %1 Rahmen von Bibliotheken</translation>
    </message>
    <message>
        <source>Test: %1
</source>
        <translation>Test: %1
</translation>
    </message>
    <message>
        <source>last launch: %1</source>
        <translation>letzter Start: %1</translation>
    </message>
    <message>
        <source>No NCCL kernel has been launched by %1.</source>
        <translation>%1: Es wurde kein NCCL-Kernel gestartet.</translation>
    </message>
    <message>
        <source>The last NCCL kernel of %1 is number %2, %3.</source>
        <translation>%1: Der letzte NCCL-Kernel ist Nummer %2, %3.</translation>
    </message>
    <message>
        <source>The last NCCL kernel of %1 is %2.</source>
        <translation>%1: Der letzte NCCL-Kernel ist %2.</translation>
    </message>
    <message>
        <source>They stand at %1 different places.</source>
        <translation>Sie stehen an %1 verschiedenen Stellen.</translation>
    </message>
    <message>
        <source>Now at: %1.</source>
        <translation>Jetzt bei: %1.</translation>
    </message>
    <message>
        <source>ranks %1</source>
        <translation>Ränge %1</translation>
    </message>
    <message>
        <source>processes %1</source>
        <translation>Prozesse %1</translation>
    </message>
    <message>
        <source>“%1” is not the number of a Slurm job.</source>
        <translation>„%1“ ist keine Nummer eines Slurm-Jobs.</translation>
    </message>
    <message>
        <source>Name between 1 and %1 hosts, with commas between them.</source>
        <translation>Nennen Sie 1 bis %1 Hosts, durch Kommas getrennt.</translation>
    </message>
    <message>
        <source>“%1” is not [USER@]HOST[:PORT].</source>
        <translation>„%1“ ist nicht [USER@]HOST[:PORT].</translation>
    </message>
    <message>
        <source>Slurm job %1</source>
        <translation>Slurm-Job %1</translation>
    </message>
    <message>
        <source>Cannot make a temporary folder: %1.</source>
        <translation>Ein temporärer Ordner lässt sich nicht anlegen: %1.</translation>
    </message>
    <message>
        <source>Cannot listen on %1: %2.</source>
        <translation>Auf %1 kann nicht gelauscht werden: %2.</translation>
    </message>
    <message>
        <source>%1 said: %2</source>
        <translation>%1 meldet: %2</translation>
    </message>
    <message>
        <source>Slurm job %1 is not running.</source>
        <translation>Der Slurm-Job %1 läuft nicht.</translation>
    </message>
    <message>
        <source>A test has failed</source>
        <translation>Ein Test ist fehlgeschlagen</translation>
    </message>
    <message>
        <source>A test has failed at %1 with “%2”.</source>
        <translation>Ein Test ist bei %1 mit „%2“ fehlgeschlagen.</translation>
    </message>
    <message>
        <source>Nothing has caught “%2”, which was raised at %1.</source>
        <translation>Die bei %1 ausgelöste Ausnahme „%2“ wurde nicht gefangen.</translation>
    </message>
    <message>
        <source>The exception has left these frames, so there is no next line. Continue to go on.</source>
        <translation>Die Ausnahme hat diese Rahmen verlassen, also gibt es keine nächste Zeile. Setzen Sie fort.</translation>
    </message>
    <message>
        <source>%1 %2 on %3</source>
        <translation>%1 %2 auf %3</translation>
    </message>
    <message>
        <source>%1 %2, not contiguous, on %3, strides %4</source>
        <translation>%1 %2, nicht zusammenhängend, auf %3, Schrittweiten %4</translation>
    </message>
    <message>
        <source>This array runs backwards in memory, which Buffer cannot draw.</source>
        <translation>Dieses Array läuft im Speicher rückwärts, was Puffer nicht darstellen kann.</translation>
    </message>
    <message>
        <source>The debug information has no type “%1” here.</source>
        <translation>Die Debug-Informationen kennen hier keinen Typ „%1“.</translation>
    </message>
    <message>
        <source>neither Python nor a kernel has loaded code for that line. Check the file&apos;s name, and that a statement stands there.</source>
        <translation>weder Python noch ein Kernel hat Code für diese Zeile geladen. Prüfen Sie den Dateinamen und ob dort eine Anweisung steht.</translation>
    </message>
    <message>
        <source>Add -G to CMAKE_CUDA_FLAGS.</source>
        <translation>Ergänzen Sie -G in CMAKE_CUDA_FLAGS.</translation>
    </message>
    <message>
        <source>Add -G to the extension&apos;s extra_cuda_cflags.</source>
        <translation>Ergänzen Sie -G in den extra_cuda_cflags der Erweiterung.</translation>
    </message>
    <message>
        <source>Add -G to the options with which the program compiles it, or start with --debug-generated.</source>
        <translation>Ergänzen Sie -G in den Optionen, mit denen das Programm ihn übersetzt, oder starten Sie mit --debug-generated.</translation>
    </message>
    <message>
        <source>Give cuda.jit the arguments debug=True and opt=False.</source>
        <translation>Geben Sie cuda.jit die Argumente debug=True und opt=False.</translation>
    </message>
    <message>
        <source>Add -G to its nvcc command.</source>
        <translation>Ergänzen Sie -G in seinem nvcc-Befehl.</translation>
    </message>
    <message>
        <source>Warplight reads Python&apos;s lines and variables only in CPython 3.%1 to 3.%2 with the global lock.</source>
        <translation>Warplight liest Pythons Zeilen und Variablen nur in CPython 3.%1 bis 3.%2 mit der globalen Sperre.</translation>
    </message>
    <message>
        <source>The test was %1.</source>
        <translation>Der Test war %1.</translation>
    </message>
    <message>
        <source>The ranks on %1 run without Warplight. %2</source>
        <translation>Die Ränge auf %1 laufen ohne Warplight. %2</translation>
    </message>
    <message>
        <source>With --stdio: serve the ranks of a job that are on standby here.</source>
        <translation>Mit --stdio: die Ränge eines Jobs bedienen, die hier in Bereitschaft sind.</translation>
    </message>
    <message>
        <source>Serve the ranks that a launcher has started here. Their agent gives this option.</source>
        <translation>Die Ränge bedienen, die ein Starter hier gestartet hat. Ihr Agent gibt diese Option an.</translation>
    </message>
    <message>
        <source>Its elements are not plain numbers.</source>
        <translation>Seine Elemente sind keine einfachen Zahlen.</translation>
    </message>
    <message>
        <source>Give one index for each dimension. It has %1.</source>
        <translation>Geben Sie für jede Dimension einen Index an. Es sind %1.</translation>
    </message>
    <message>
        <source>Index %1 is outside a length of %2.</source>
        <translation>Der Index %1 liegt außerhalb der Länge %2.</translation>
    </message>
    <message>
        <source>It is too large to be read here. View it as a buffer.</source>
        <translation>Er ist zu groß, um hier gelesen zu werden. Zeigen Sie ihn als Puffer an.</translation>
    </message>
    <message>
        <source>NaNs: %L1</source>
        <translation>NaNs: %L1</translation>
    </message>
    <message>
        <source>infinities: %L1</source>
        <translation>Unendlich: %L1</translation>
    </message>
    <message>
        <source>The GPU has not finished its work, so the elements may yet change.</source>
        <translation>Die GPU ist mit ihrer Arbeit nicht fertig, die Elemente können sich also noch ändern.</translation>
    </message>
    <message>
        <source>This %1 stores no “%2”. A property or a method is code, which is not run.</source>
        <translation>Dieses %1 speichert kein „%2“. Eine Property oder Methode ist Code, der nicht ausgeführt wird.</translation>
    </message>
    <message>
        <source>That key was not found.</source>
        <translation>Dieser Schlüssel wurde nicht gefunden.</translation>
    </message>
    <message>
        <source>This %1 cannot be indexed so without running code.</source>
        <translation>Dieses %1 lässt sich so nicht indizieren, ohne Code auszuführen.</translation>
    </message>
    <message>
        <source>In Python, only names, attributes and indices can be read, such as a.b[2][&apos;c&apos;].</source>
        <translation>In Python lassen sich nur Namen, Attribute und Indizes lesen, etwa a.b[2][&apos;c&apos;].</translation>
    </message>
    <message>
        <source>There is no variable “%1” here.</source>
        <translation>Hier gibt es keine Variable „%1“.</translation>
    </message>
    <message>
        <source>This process cannot stop at a Python line, since it was forked after CUDA had started. For a DataLoader, set num_workers to 0.</source>
        <translation>Dieser Prozess kann an keiner Python-Zeile anhalten, da er nach dem Start von CUDA abgespalten wurde. Setzen Sie bei einem DataLoader num_workers auf 0.</translation>
    </message>
    <message>
        <source>more than 120 bits</source>
        <translation>mehr als 120 Bit</translation>
    </message>
    <message>
        <source>It cannot be paused: %1. %2</source>
        <translation>Er lässt sich nicht anhalten: %1. %2</translation>
    </message>
    <message>
        <source>It does not stop, as happens while a driver or a file system keeps it waiting.</source>
        <translation>Er hält nicht an, wie es vorkommt, solange ein Treiber oder Dateisystem ihn warten lässt.</translation>
    </message>
    <message>
        <source>No function on its stack has a name.</source>
        <translation>Keine Funktion auf seinem Stapel hat einen Namen.</translation>
    </message>
    <message>
        <source>Its main thread has ended.</source>
        <translation>Sein Hauptthread ist beendet.</translation>
    </message>
    <message>
        <source>Its memory cannot be read: %1.</source>
        <translation>Sein Speicher lässt sich nicht lesen: %1.</translation>
    </message>
    <message>
        <source>Its stack cannot be read: %1.</source>
        <translation>Sein Stapel lässt sich nicht lesen: %1.</translation>
    </message>
    <message>
        <source>The compiled file takes more than %1 MiB, and cannot be sent to the other machine.</source>
        <translation>Die übersetzte Datei ist größer als %1 MiB und kann nicht an den anderen Rechner gesendet werden.</translation>
    </message>
    <message>
        <source>Debug a saved launch, in place of a program.</source>
        <translation>Einen gespeicherten Start anstelle eines Programms debuggen.</translation>
    </message>
    <message>
        <source>Without a window: follow the bad value back from the first fault, assertion or finding. The program runs again.</source>
        <translation>Ohne Fenster: den falschen Wert vom ersten Fehler, der ersten Zusicherung oder dem ersten Befund zurückverfolgen. Das Programm läuft erneut.</translation>
    </message>
    <message>
        <source>Without a window or a debugger: save a kernel&apos;s Nth launch, or the one that fails, as a file.</source>
        <translation>Ohne Fenster und Debugger: den N-ten Start eines Kernels oder den fehlschlagenden als Datei speichern.</translation>
    </message>
    <message>
        <source>Where that launch goes.</source>
        <translation>Wohin dieser Start kommt.</translation>
    </message>
    <message>
        <source>--%1 takes a file whose name ends in .%2, not “%3”.</source>
        <translation>--%1 erwartet eine Datei, deren Name auf .%2 endet, nicht „%3“.</translation>
    </message>
    <message>
        <source>--launch takes the place of a program, and does not go with one or with --core.</source>
        <translation>--launch tritt an die Stelle eines Programms und verträgt sich weder mit einem solchen noch mit --core.</translation>
    </message>
    <message>
        <source>--save-launch and --save-to go together.</source>
        <translation>--save-launch und --save-to gehören zusammen.</translation>
    </message>
    <message>
        <source>--why and --save-launch need a program that Warplight starts with the agent, and do not go with --trace.</source>
        <translation>--why und --save-launch brauchen ein Programm, das Warplight mit dem Agenten startet, und vertragen sich nicht mit --trace.</translation>
    </message>
    <message>
        <source>--save-launch runs without a debugger, and so takes no --%1.</source>
        <translation>--save-launch läuft ohne Debugger und nimmt daher kein --%1.</translation>
    </message>
    <message>
        <source>--save-launch takes KERNEL, KERNEL:N with N from 1, or “failing”, not “%1”.</source>
        <translation>--save-launch erwartet KERNEL, KERNEL:N mit N ab 1 oder „failing“, nicht „%1“.</translation>
    </message>
    <message>
        <source>--check and --why go only with “--save-launch failing”.</source>
        <translation>--check und --why gehen nur mit „--save-launch failing“.</translation>
    </message>
    <message>
        <source>Saved launch of %1</source>
        <translation>Gespeicherter Start von %1</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>Warum</translation>
    </message>
    <message>
        <source>The value goes wrong at %1. %2</source>
        <translation>Der Wert wird bei %1 falsch. %2</translation>
    </message>
    <message>
        <source>This run has not failed in the same way, so the program does not do the same each time.</source>
        <translation>Dieser Lauf ist nicht auf dieselbe Weise fehlgeschlagen, das Programm tut also nicht jedes Mal dasselbe.</translation>
    </message>
    <message>
        <source>%1 is not finite already.</source>
        <translation>%1 ist schon nicht endlich.</translation>
    </message>
    <message>
        <source>%1 is out of line with the neighbouring threads.</source>
        <translation>%1 fällt gegenüber den Nachbar-Threads aus der Reihe.</translation>
    </message>
    <message>
        <source>No input is out of line. This follows %1.</source>
        <translation>Keine Eingabe fällt aus der Reihe. Verfolgt wird %1.</translation>
    </message>
    <message>
        <source>No kernel, copy or fill has changed it since it was allocated.</source>
        <translation>Kein Kernel, keine Kopie und keine Füllung hat es seit der Allokation geändert.</translation>
    </message>
    <message>
        <source>The chain goes on, but is cut here.</source>
        <translation>Die Kette geht weiter, ist hier aber abgeschnitten.</translation>
    </message>
    <message>
        <source>Replaying a launch of %1</source>
        <translation>Ein Start von %1 wird wiederholt</translation>
    </message>
    <message>
        <source>A thread of %1 runs too many instructions to be followed.</source>
        <translation>Ein Thread von %1 führt zu viele Anweisungen aus, um verfolgt zu werden.</translation>
    </message>
    <message>
        <source>The values in %1 cannot be followed. %2</source>
        <translation>Die Werte in %1 lassen sich nicht verfolgen. %2</translation>
    </message>
    <message>
        <source>the address</source>
        <translation>die Adresse</translation>
    </message>
    <message>
        <source>the condition</source>
        <translation>die Bedingung</translation>
    </message>
    <message>
        <source>This finding is not about a value or an address that can be followed.</source>
        <translation>Dieser Befund betrifft keinen Wert und keine Adresse, die sich verfolgen ließen.</translation>
    </message>
    <message>
        <source>a value from memory</source>
        <translation>ein Wert aus dem Speicher</translation>
    </message>
    <message>
        <source>a value of line %1</source>
        <translation>ein Wert aus Zeile %1</translation>
    </message>
    <message>
        <source>It comes from constants at %1.</source>
        <translation>Er stammt aus Konstanten bei %1.</translation>
    </message>
    <message>
        <source>You have chosen %1.</source>
        <translation>Sie haben %1 gewählt.</translation>
    </message>
    <message>
        <source>It comes from an argument of the launch: %1.</source>
        <translation>Er stammt aus einem Argument des Starts: %1.</translation>
    </message>
    <message>
        <source>It comes from an argument of the launch at %1: %2.</source>
        <translation>Er stammt aus einem Argument des Starts bei %1: %2.</translation>
    </message>
    <message>
        <source>It comes from the thread&apos;s place in the grid: %1.</source>
        <translation>Er stammt aus der Position des Threads im Grid: %1.</translation>
    </message>
    <message>
        <source>%1 cannot be followed further. It comes from constant memory, from local memory that was never written, or from several threads together.</source>
        <translation>%1 lässt sich nicht weiter verfolgen. Es stammt aus konstantem Speicher, aus nie geschriebenem lokalem Speicher oder von mehreren Threads gemeinsam.</translation>
    </message>
    <message>
        <source>No store has written it to shared memory. It was never set, or has come with an asynchronous copy.</source>
        <translation>Kein Speicherbefehl hat ihn in den gemeinsamen Speicher geschrieben. Er wurde nie gesetzt oder kam mit einer asynchronen Kopie.</translation>
    </message>
    <message>
        <source>Another thread of the same launch has written it, but not in the replay. They race.</source>
        <translation>Ein anderer Thread desselben Starts hat ihn geschrieben, aber nicht in der Wiederholung. Zwischen ihnen besteht ein Wettlauf.</translation>
    </message>
    <message>
        <source>Several writes come into question for it, and the replay does not tell which it was.</source>
        <translation>Mehrere Schreibzugriffe kommen dafür in Frage, und die Wiederholung zeigt nicht, welcher es war.</translation>
    </message>
    <message>
        <source>The thread that has written it takes another path each time.</source>
        <translation>Der Thread, der ihn geschrieben hat, nimmt jedes Mal einen anderen Weg.</translation>
    </message>
    <message>
        <source>Its writer is not known. It may be the host, a node of a graph, or a kernel that does not do the same each time.</source>
        <translation>Wer ihn schrieb, ist nicht bekannt. Es kann der Host sein, ein Knoten eines Graphen oder ein Kernel, der nicht jedes Mal dasselbe tut.</translation>
    </message>
    <message>
        <source>It comes from %1, whose values cannot be followed. %2</source>
        <translation>Er stammt aus %1, dessen Werte sich nicht verfolgen lassen. %2</translation>
    </message>
    <message>
        <source>It has written it with a bulk or matrix store.</source>
        <translation>Er hat ihn mit einem Block- oder Matrix-Speicherbefehl geschrieben.</translation>
    </message>
    <message>
        <source>No kernel, copy or fill has written it since it was allocated at %1.</source>
        <translation>Kein Kernel, keine Kopie und keine Füllung hat ihn seit der Allokation bei %1 geschrieben.</translation>
    </message>
    <message>
        <source>The chain begins with a fill that wrote %1, at %2.</source>
        <translation>Die Kette beginnt mit einer Füllung, die %1 schrieb, bei %2.</translation>
    </message>
    <message>
        <source>The chain begins with a copy that wrote %1, at %2.</source>
        <translation>Die Kette beginnt mit einer Kopie, die %1 schrieb, bei %2.</translation>
    </message>
    <message>
        <source>No kernel, copy or fill is known to have written it.</source>
        <translation>Von keinem Kernel, keiner Kopie und keiner Füllung ist bekannt, dass sie ihn geschrieben hätten.</translation>
    </message>
    <message>
        <source>Its module is not known.</source>
        <translation>Sein Modul ist nicht bekannt.</translation>
    </message>
    <message>
        <source>A launch of %1 could not be run again: %2.</source>
        <translation>Ein Start von %1 ließ sich nicht erneut ausführen: %2.</translation>
    </message>
    <message>
        <source>%1 does not fit into a signed 32-bit integer.</source>
        <translation>%1 passt nicht in eine vorzeichenbehaftete 32-Bit-Ganzzahl.</translation>
    </message>
    <message>
        <source>An operation on %1 gives %2.</source>
        <translation>Eine Operation auf %1 ergibt %2.</translation>
    </message>
    <message>
        <source>The program has ended during the search.</source>
        <translation>Das Programm endete während der Suche.</translation>
    </message>
    <message>
        <source>Stopped just before the fault</source>
        <translation>Unmittelbar vor dem Fehler angehalten</translation>
    </message>
    <message>
        <source>argument %1</source>
        <translation>Argument %1</translation>
    </message>
    <message>
        <source>Its entry “%1” makes no sense.</source>
        <translation>Ihr Eintrag „%1“ ergibt keinen Sinn.</translation>
    </message>
    <message>
        <source>%1 is not a saved launch.</source>
        <translation>%1 ist kein gespeicherter Start.</translation>
    </message>
    <message>
        <source>%1 has version %2 of the format, which needs a newer Warplight.</source>
        <translation>%1 hat Version %2 des Formats, die ein neueres Warplight braucht.</translation>
    </message>
    <message>
        <source>Its end is missing.</source>
        <translation>Ihr Ende fehlt.</translation>
    </message>
    <message>
        <source>Its header or its trailer makes no sense.</source>
        <translation>Ihr Kopf oder ihr Abschluss ergibt keinen Sinn.</translation>
    </message>
    <message>
        <source>%1 is damaged.</source>
        <translation>%1 ist beschädigt.</translation>
    </message>
    <message>
        <source>A part of it is larger than %1.</source>
        <translation>Ein Teil davon ist größer als %1.</translation>
    </message>
    <message>
        <source>The part at byte %L1 does not match its checksum.</source>
        <translation>Der Teil bei Byte %L1 passt nicht zu seiner Prüfsumme.</translation>
    </message>
    <message>
        <source>The driver does not tell the sizes of the kernel&apos;s arguments.</source>
        <translation>Der Treiber nennt die Größen der Argumente des Kernels nicht.</translation>
    </message>
    <message>
        <source>Other work on the GPU does not end, and may be changing the launch&apos;s memory.</source>
        <translation>Andere Arbeit auf der GPU endet nicht und ändert womöglich den Speicher des Starts.</translation>
    </message>
    <message>
        <source>It reaches more than %L1 buffers.</source>
        <translation>Er erreicht mehr als %L1 Puffer.</translation>
    </message>
    <message>
        <source>The driver would not copy the launch&apos;s memory.</source>
        <translation>Der Treiber wollte den Speicher des Starts nicht kopieren.</translation>
    </message>
    <message>
        <source>In this run, the program has launched other kernels than before.</source>
        <translation>In diesem Lauf hat das Programm andere Kernel gestartet als zuvor.</translation>
    </message>
    <message>
        <source>Saving a launch of %1</source>
        <translation>Ein Start von %1 wird gespeichert</translation>
    </message>
    <message>
        <source>Its module is larger than %1.</source>
        <translation>Sein Modul ist größer als %1.</translation>
    </message>
    <message>
        <source>Saving has been cancelled.</source>
        <translation>Das Speichern wurde abgebrochen.</translation>
    </message>
    <message>
        <source>It reaches more than %1 of memory.</source>
        <translation>Er erreicht mehr als %1 Speicher.</translation>
    </message>
    <message>
        <source>Saving the launch&apos;s memory: %1</source>
        <translation>Der Speicher des Starts wird gesichert: %1</translation>
    </message>
    <message>
        <source>This installation lacks the loader, which runs a saved launch.</source>
        <translation>Dieser Installation fehlt der Lader, der einen gespeicherten Start ausführt.</translation>
    </message>
    <message>
        <source>Its names are too long.</source>
        <translation>Ihre Namen sind zu lang.</translation>
    </message>
    <message>
        <source>It needs a GPU that runs code for sm_%1</source>
        <translation>Er braucht eine GPU, die Code für sm_%1 ausführt</translation>
    </message>
    <message>
        <source>Chunk %L1 of its memory does not match its checksum.</source>
        <translation>Stück %L1 ihres Speichers passt nicht zu seiner Prüfsumme.</translation>
    </message>
    <message>
        <source>The launch cannot run here. %1, and this machine has none.</source>
        <translation>Der Start kann hier nicht laufen. %1, und dieser Rechner hat keine.</translation>
    </message>
    <message>
        <source>The launch cannot run here. %1, and this one is sm_%2.</source>
        <translation>Der Start kann hier nicht laufen. %1, und diese ist sm_%2.</translation>
    </message>
    <message>
        <source>The driver refuses the launch with %1.</source>
        <translation>Der Treiber lehnt den Start mit %1 ab.</translation>
    </message>
    <message>
        <source>The launch needs the addresses at %1, which are taken in the new process.</source>
        <translation>Der Start braucht die Adressen bei %1, die im neuen Prozess belegt sind.</translation>
    </message>
    <message>
        <source>The launch needs %1 of free GPU memory.</source>
        <translation>Der Start braucht %1 freien GPU-Speicher.</translation>
    </message>
    <message>
        <source>The result equals the recorded one</source>
        <translation>Das Ergebnis gleicht dem aufgezeichneten</translation>
    </message>
    <message>
        <source>The result differs from the recorded one, in %1</source>
        <translation>Das Ergebnis weicht vom aufgezeichneten ab, in %1</translation>
    </message>
    <message>
        <source>The launch failed with %1</source>
        <translation>Der Start schlug mit %1 fehl</translation>
    </message>
    <message>
        <source>The launch has ended. The file has no result to compare with</source>
        <translation>Der Start ist beendet. Die Datei hat kein Ergebnis zum Vergleich</translation>
    </message>
    <message>
        <source>Stopped before the launch</source>
        <translation>Vor dem Start angehalten</translation>
    </message>
    <message>
        <source>Its arguments and buffers can be looked at.</source>
        <translation>Seine Argumente und Puffer lassen sich ansehen.</translation>
    </message>
    <message>
        <source>The kernel has more than %L1 instructions.</source>
        <translation>Der Kernel hat mehr als %L1 Anweisungen.</translation>
    </message>
    <message>
        <source>Going back from a fault needs cuda-gdb and the agent.</source>
        <translation>Das Zurückgehen von einem Fehler braucht cuda-gdb und den Agenten.</translation>
    </message>
    <message>
        <source>A launch has faulted, and after that the GPU runs nothing more for this process.</source>
        <translation>Ein Start hatte einen Fehler, und danach führt die GPU für diesen Prozess nichts mehr aus.</translation>
    </message>
    <message>
        <source>%1 - %2 is below zero, and wraps around in an unsigned integer.</source>
        <translation>%1 - %2 liegt unter null und läuft in einer vorzeichenlosen Ganzzahl über.</translation>
    </message>
    <message>
        <source>%1 %2 %3 bytes</source>
        <translation>%1 %2 %3 Bytes</translation>
    </message>
    <message>
        <source>Without a window or a debugger: keep the fingerprints of this run in a file.</source>
        <translation>Ohne Fenster und Debugger: die Fingerabdrücke dieses Laufs in einer Datei aufbewahren.</translation>
    </message>
    <message>
        <source>Without a window or a debugger: find where this run first differs from a saved one.</source>
        <translation>Ohne Fenster und Debugger: finden, wo dieser Lauf zuerst von einem gespeicherten abweicht.</translation>
    </message>
    <message>
        <source>Without a window or a debugger: run the program twice, and find where the runs first differ.</source>
        <translation>Ohne Fenster und Debugger: das Programm zweimal ausführen und finden, wo die Läufe zuerst abweichen.</translation>
    </message>
    <message>
        <source>With --twice: give the second run other timing between streams, and other contents in fresh memory.</source>
        <translation>Mit --twice: dem zweiten Lauf ein anderes Timing zwischen Streams und andere Inhalte in frischem Speicher geben.</translation>
    </message>
    <message>
        <source>Relative distances that count as rounding, such as float=1e-4,half=0.01.</source>
        <translation>Relative Abstände, die als Rundung gelten, etwa float=1e-4,half=0.01.</translation>
    </message>
    <message>
        <source>--shake needs --twice.</source>
        <translation>--shake braucht --twice.</translation>
    </message>
    <message>
        <source>--save-run, --against and --twice need a program that Warplight starts with the agent.</source>
        <translation>--save-run, --against und --twice brauchen ein Programm, das Warplight mit dem Agenten startet.</translation>
    </message>
    <message>
        <source>--save-run, --against and --twice do not go with --%1.</source>
        <translation>--save-run, --against und --twice vertragen sich nicht mit --%1.</translation>
    </message>
    <message>
        <source>Give only one of --against and --twice.</source>
        <translation>Geben Sie nur eines von --against und --twice an.</translation>
    </message>
    <message>
        <source>--save-run would overwrite the file of --against.</source>
        <translation>--save-run würde die Datei von --against überschreiben.</translation>
    </message>
    <message>
        <source>a copy from the host</source>
        <translation>einer Kopie vom Host</translation>
    </message>
    <message>
        <source>a copy to the host</source>
        <translation>einer Kopie zum Host</translation>
    </message>
    <message>
        <source>%1, at %2</source>
        <translation>%1, bei %2</translation>
    </message>
    <message>
        <source>So the host&apos;s data differs already.</source>
        <translation>Schon die Daten des Hosts weichen also ab.</translation>
    </message>
    <message>
        <source>Its inputs are not known to be equal: the host, another stream or an operation that could not be compared may have changed them.</source>
        <translation>Ob die Eingaben gleich waren, ist nicht bekannt: Der Host, ein anderer Stream oder eine nicht vergleichbare Operation kann sie geändert haben.</translation>
    </message>
    <message>
        <source>It got equal inputs, and its results differ only by rounding. Atomic additions of floating-point numbers do that, since their order is not repeatable. So does other code for the same formula.</source>
        <translation>Die Eingaben waren gleich, und die Ergebnisse unterscheiden sich nur durch Rundung. Atomare Additionen von Gleitkommazahlen tun das, da ihre Reihenfolge nicht wiederholbar ist. Anderer Code für dieselbe Formel ebenso.</translation>
    </message>
    <message>
        <source>It got equal inputs.</source>
        <translation>Die Eingaben waren gleich.</translation>
    </message>
    <message>
        <source>Its inputs differ only by rounding, which has set in at %1.</source>
        <translation>Die Eingaben unterscheiden sich nur durch Rundung, die bei %1 eingesetzt hat.</translation>
    </message>
    <message>
        <source>Element %1 of a buffer of %L2 bytes is %3 in the first run and %4 in the second.</source>
        <translation>Element %1 eines Puffers von %L2 Bytes ist %3 im ersten Lauf und %4 im zweiten.</translation>
    </message>
    <message>
        <source>Elements that differ: %L1.</source>
        <translation>Abweichende Elemente: %L1.</translation>
    </message>
    <message>
        <source>“%1” is no tolerance. Write half, bfloat16, float or double, then “=” and a number.</source>
        <translation>„%1“ ist keine Toleranz. Schreiben Sie half, bfloat16, float oder double, dann „=“ und eine Zahl.</translation>
    </message>
    <message>
        <source>Nothing could be compared.</source>
        <translation>Nichts ließ sich vergleichen.</translation>
    </message>
    <message>
        <source>No difference was found in the %L1 operations that were compared.</source>
        <translation>In den %L1 verglichenen Operationen wurde kein Unterschied gefunden.</translation>
    </message>
    <message>
        <source>The runs first differ in %1.</source>
        <translation>Die Läufe weichen zuerst ab in: %1.</translation>
    </message>
    <message>
        <source>operation %L1</source>
        <translation>Operation %L1</translation>
    </message>
    <message>
        <source>Operations without a counterpart in the other run: %L1, from %2 on.</source>
        <translation>Operationen ohne Gegenstück im anderen Lauf: %L1, ab %2.</translation>
    </message>
    <message>
        <source>One of the runs has not come to a good end, and is compared as far as it goes.</source>
        <translation>Einer der Läufe kam zu keinem guten Ende und wird verglichen, so weit er reicht.</translation>
    </message>
    <message>
        <source>Operations of one run after the other had ended: %L1.</source>
        <translation>Operationen des einen Laufs nach dem Ende des anderen: %L1.</translation>
    </message>
    <message>
        <source>The relative error grows to %1, without a jump.</source>
        <translation>Der relative Fehler wächst auf %1, ohne Sprung.</translation>
    </message>
    <message>
        <source>Operations whose buffers are not all known: %L1.</source>
        <translation>Operationen, deren Puffer nicht alle bekannt sind: %L1.</translation>
    </message>
    <message>
        <source>Differences while two streams were using a buffer were left out.</source>
        <translation>Unterschiede, während zwei Streams einen Puffer benutzten, wurden ausgelassen.</translation>
    </message>
    <message>
        <source>Differences in words that look like addresses were left out.</source>
        <translation>Unterschiede in Wörtern, die wie Adressen aussehen, wurden ausgelassen.</translation>
    </message>
    <message>
        <source>Differences in scratch memory, which never reached another buffer or the host, were left out.</source>
        <translation>Unterschiede in Hilfsspeicher, die nie einen anderen Puffer oder den Host erreichten, wurden ausgelassen.</translation>
    </message>
    <message>
        <source>%1 is not a saved run.</source>
        <translation>%1 ist kein gespeicherter Lauf.</translation>
    </message>
    <message>
        <source>%1 holds more than %2 of fingerprints.</source>
        <translation>%1 enthält mehr als %2 an Fingerabdrücken.</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 has written element %3 at %4.</source>
        <translation>Thread %1 von Block %2 hat Element %3 bei %4 geschrieben.</translation>
    </message>
    <message>
        <source>The program has a graph in which kernels cannot be exchanged, such as one that the GPU changes or launches.</source>
        <translation>Das Programm hat einen Graphen, in dem sich Kernel nicht austauschen lassen, etwa einen, den die GPU ändert oder startet.</translation>
    </message>
    <message>
        <source>Its graph could not be run one node at a time, since other work was in flight.</source>
        <translation>Sein Graph ließ sich nicht Knoten für Knoten ausführen, da noch andere Arbeit lief.</translation>
    </message>
    <message>
        <source>Its graph cannot be run one node at a time. The GPU may change or launch it, or a node may wait for another branch or for the host.</source>
        <translation>Sein Graph lässt sich nicht Knoten für Knoten ausführen. Die GPU könnte ihn ändern oder starten, oder ein Knoten könnte auf einen anderen Zweig oder den Host warten.</translation>
    </message>
    <message>
        <source>What moves cannot be chosen in this launch. That takes a kernel with -G, and a breakpoint in it. If the launch began before your choice, use Restart Launch.</source>
        <translation>In diesem Start lässt sich nicht wählen, was sich bewegt. Dazu braucht es einen Kernel mit -G und einen Haltepunkt darin. Hat der Start vor Ihrer Wahl begonnen, starten Sie ihn neu.</translation>
    </message>
    <message>
        <source>Its warps cannot be held. %1</source>
        <translation>Seine Warps lassen sich nicht anhalten. %1</translation>
    </message>
    <message>
        <source>%1 is not a dense tensor of PyTorch&apos;s, or an array of NumPy&apos;s or CuPy&apos;s.</source>
        <translation>%1 ist weder ein dichter Tensor von PyTorch noch ein Array von NumPy oder CuPy.</translation>
    </message>
    <message>
        <source>A graph has made launch %L1, so Python has passed it nothing.</source>
        <translation>Start %L1 stammt aus einem Graphen, daher hat Python ihm nichts übergeben.</translation>
    </message>
    <message>
        <source>Launch %L1 was not made from Python.</source>
        <translation>Start %L1 stammt nicht aus Python.</translation>
    </message>
    <message>
        <source>Arguments are kept only for the last %L1 launches.</source>
        <translation>Argumente werden nur für die letzten %L1 Starts aufbewahrt.</translation>
    </message>
    <message>
        <source>The arguments of launch %L1 are not known. They are noted under a debugger, with a driver for CUDA 12.4 or later.</source>
        <translation>Die Argumente von Start %L1 sind nicht bekannt. Sie werden unter einem Debugger notiert, mit einem Treiber für CUDA 12.4 oder neuer.</translation>
    </message>
    <message>
        <source>No kernel has been launched.</source>
        <translation>Es wurde kein Kernel gestartet.</translation>
    </message>
    <message>
        <source>The launch of this kernel is not known.</source>
        <translation>Der Start dieses Kernels ist nicht bekannt.</translation>
    </message>
    <message>
        <source>Launch %L1 is not among those that are kept.</source>
        <translation>Start %L1 gehört nicht zu den aufbewahrten.</translation>
    </message>
    <message>
        <source>%1 is far larger than the line&apos;s other values from memory.</source>
        <translation>%1 ist weit größer als die anderen Werte der Zeile aus dem Speicher.</translation>
    </message>
    <message>
        <source>That needs a launch that can be replayed, and the memory of this one has not been saved.</source>
        <translation>Dafür muss sich der Start wiederholen lassen, und der Speicher dieses Starts wurde nicht gesichert.</translation>
    </message>
    <message>
        <source>A Triton kernel&apos;s variables are copies of its values, so changing one would do nothing.</source>
        <translation>Die Variablen eines Triton-Kernels sind Kopien seiner Werte. Eine Änderung bliebe daher ohne Wirkung.</translation>
    </message>
    <message>
        <source>%1 is a Triton kernel, which has variables only in a launch that begins with a breakpoint in it. Set one, and run the program to it.</source>
        <translation>%1 ist ein Triton-Kernel. Variablen hat er nur in einem Start, zu dessen Beginn er einen Haltepunkt enthält. Setzen Sie einen, und lassen Sie das Programm bis dorthin laufen.</translation>
    </message>
    <message>
        <source>The code that has shown the variables of %1 has not given the same bits as Triton&apos;s own. It rounds in another way, or the kernel is not repeatable. The program goes on with Triton&apos;s result.</source>
        <translation>Der Code, der die Variablen von %1 gezeigt hat, lieferte nicht dieselben Bits wie der von Triton. Er rundet anders, oder der Kernel ist nicht wiederholbar. Das Programm läuft mit dem Ergebnis von Triton weiter.</translation>
    </message>
    <message>
        <source>Its description cannot be read.</source>
        <translation>Seine Beschreibung lässt sich nicht lesen.</translation>
    </message>
    <message>
        <source>Triton has answered: %1</source>
        <translation>Triton hat geantwortet: %1</translation>
    </message>
    <message>
        <source>The values of one program take more than %1 MiB.</source>
        <translation>Die Werte eines Programms belegen mehr als %1 MiB.</translation>
    </message>
    <message>
        <source>Compiling %1 with its variables</source>
        <translation>%1 wird mit seinen Variablen übersetzt</translation>
    </message>
    <message>
        <source>The variables of %1 cannot be shown. %2</source>
        <translation>Die Variablen von %1 lassen sich nicht zeigen. %2</translation>
    </message>
    <message>
        <source>The launch could not be run again with Triton&apos;s own code. The program goes on with the result of the code that has shown its variables, which may round in another way.</source>
        <translation>Der Start ließ sich nicht noch einmal mit Tritons eigenem Code ausführen. Das Programm läuft mit dem Ergebnis des Codes weiter, der die Variablen gezeigt hat. Dieser rundet möglicherweise anders.</translation>
    </message>
    <message>
        <source>In the reference: %1</source>
        <translation>In der Referenz: %1</translation>
    </message>
    <message>
        <source>Start the program under the debugger, even if it could run without one until it stops.</source>
        <translation>Das Programm unter dem Debugger starten, auch wenn es bis zum ersten Halt ohne ihn laufen könnte.</translation>
    </message>
    <message>
        <source>With --debugger-from-start, Warplight does not need to attach.</source>
        <translation>Mit --debugger-from-start muss Warplight sich nicht anhängen.</translation>
    </message>
    <message>
        <source>The GPU cannot be looked at, since the program has crashed inside CUDA or the C library before the debugger had attached. With --debugger-from-start it can.</source>
        <translation>Die GPU lässt sich nicht untersuchen, weil das Programm in CUDA oder der C-Bibliothek abgestürzt ist, bevor der Debugger angehängt war. Mit --debugger-from-start geht es.</translation>
    </message>
</context>
<context>
    <name>warplight::Transport</name>
    <message>
        <source>The connection to %1 was lost. %2</source>
        <translation>Die Verbindung zu %1 ist abgerissen. %2</translation>
    </message>
    <message>
        <source>Cannot connect to %1. %2</source>
        <translation>Keine Verbindung zu %1 möglich. %2</translation>
    </message>
    <message>
        <source>Cannot run %1: %2.</source>
        <translation>%1 kann nicht ausgeführt werden: %2.</translation>
    </message>
    <message>
        <source>%1 said: %2</source>
        <translation>%1 meldete: %2</translation>
    </message>
    <message>
        <source>%1 ended before the monitor answered. It must pass its input on, as “docker exec -i” does.</source>
        <translation>%1 endete, bevor der Monitor antwortete. Der Befehl muss seine Eingabe weiterreichen, wie es „docker exec -i“ tut.</translation>
    </message>
    <message>
        <source>There is no key for it. Copy the monitor&apos;s key file to %1.</source>
        <translation>Es gibt keinen Schlüssel dafür. Kopieren Sie die Schlüsseldatei des Monitors nach %1.</translation>
    </message>
    <message>
        <source>It does not accept the key %1, or it is not a warplight-monitor.</source>
        <translation>Er nimmt den Schlüssel %1 nicht an oder ist kein warplight-monitor.</translation>
    </message>
    <message>
        <source>It did not answer within %1 seconds.</source>
        <translation>Er hat nicht binnen %1 Sekunden geantwortet.</translation>
    </message>
    <message>
        <source>%1 Install this build of Warplight there, and start warplight-monitor again.</source>
        <translation>%1 Installieren Sie dort diesen Build von Warplight, und starten Sie warplight-monitor neu.</translation>
    </message>
    <message>
        <source>warplight-monitor is not installed there.</source>
        <translation>warplight-monitor ist dort nicht installiert.</translation>
    </message>
</context>
<context>
    <name>warplight::VariableModel</name>
    <message>
        <source>Show more…</source>
        <translation>Mehr zeigen…</translation>
    </message>
    <message>
        <source>Add a watch…</source>
        <translation>Ausdruck hinzufügen…</translation>
    </message>
    <message>
        <source>%1
Before: %2</source>
        <translation>%1
Vorher: %2</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
</context>
<context>
    <name>warplight::VariableView</name>
    <message>
        <source>Variables</source>
        <translation>Variablen</translation>
    </message>
    <message>
        <source>View as &amp;Buffer</source>
        <translation>Als &amp;Puffer anzeigen</translation>
    </message>
    <message>
        <source>What Did This &amp;Launch Change?</source>
        <translation>Was hat dieser &amp;Start geändert?</translation>
    </message>
    <message>
        <source>Show Across &amp;Grid</source>
        <translation>Im ganzen &amp;Grid zeigen</translation>
    </message>
    <message>
        <source>Add &amp;Watch</source>
        <translation>&amp;Ausdruck hinzufügen</translation>
    </message>
    <message>
        <source>Add to Wa&amp;rp Watch</source>
        <translation>Zu den &amp;Warp-Werten hinzufügen</translation>
    </message>
    <message>
        <source>Break When Value C&amp;hanges</source>
        <translation>Bei Änderung an&amp;halten</translation>
    </message>
    <message>
        <source>&amp;Copy Value</source>
        <translation>Wert &amp;kopieren</translation>
    </message>
    <message>
        <source>He&amp;xadecimal</source>
        <translation>He&amp;xadezimal</translation>
    </message>
    <message>
        <source>Values over &amp;Time</source>
        <translation>Werte im &amp;Zeitverlauf</translation>
    </message>
    <message>
        <source>Where Did This Come &amp;From?</source>
        <translation>Woher ko&amp;mmt das?</translation>
    </message>
    <message>
        <source>Who Wr&amp;ote This?</source>
        <translation>Wer hat das &amp;geschrieben?</translation>
    </message>
    <message>
        <source>Break When It Is Wr&amp;itten</source>
        <translation>Beim &amp;Schreiben anhalten</translation>
    </message>
</context>
<context>
    <name>warplight::WarpWatchPane</name>
    <message>
        <source>Add an expression</source>
        <translation>Ausdruck hinzufügen</translation>
    </message>
    <message>
        <source>Warp</source>
        <translation>Warp</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>Show the 32 lanes of the focused warp, or every thread of its block</source>
        <translation>Die 32 Lanes des Warps im Fokus zeigen, oder jeden Thread seines Blocks</translation>
    </message>
    <message>
        <source>Values by lane</source>
        <translation>Werte nach Lane</translation>
    </message>
    <message>
        <source>The focus is on the host. Stop in a kernel, or pick a block in the Grid, to see values across a warp.</source>
        <translation>Der Fokus liegt auf dem Host. Halten Sie in einem Kernel an oder wählen Sie im Grid einen Block, um Werte eines Warps zu sehen.</translation>
    </message>
    <message>
        <source>&amp;Remove This Column</source>
        <translation>Diese Spalte &amp;entfernen</translation>
    </message>
    <message>
        <source>&amp;Keep This Column</source>
        <translation>Diese Spalte &amp;behalten</translation>
    </message>
    <message>
        <source>&amp;Copy Table</source>
        <translation>Tabelle &amp;kopieren</translation>
    </message>
    <message>
        <source>&amp;Export as CSV…</source>
        <translation>Als &amp;CSV exportieren…</translation>
    </message>
    <message>
        <source>Export Warp Watch</source>
        <translation>Warp-Werte exportieren</translation>
    </message>
    <message>
        <source>Threads to show</source>
        <translation>Angezeigte Threads</translation>
    </message>
    <message>
        <source>This line has no numeric variables. Add an expression above.</source>
        <translation>Diese Zeile hat keine numerischen Variablen. Fügen Sie oben einen Ausdruck hinzu.</translation>
    </message>
</context>
<context>
    <name>warplight::WatchPane</name>
    <message>
        <source>The program is not stopped.</source>
        <translation>Das Programm ist nicht angehalten.</translation>
    </message>
</context>
<context>
    <name>warplight::WhyPane</name>
    <message>
        <source>a copy</source>
        <translation>eine Kopie</translation>
    </message>
    <message>
        <source>a fill</source>
        <translation>eine Füllung</translation>
    </message>
    <message>
        <source>an allocation</source>
        <translation>eine Speicheranforderung</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>Warum</translation>
    </message>
    <message>
        <source>The search was cancelled.</source>
        <translation>Die Suche wurde abgebrochen.</translation>
    </message>
    <message>
        <source>After a fault, a failed assertion or a finding, choose Debug → Why?</source>
        <translation>Wählen Sie nach einem Fehler, einer fehlgeschlagenen Zusicherung oder einem Befund Debuggen → Warum?</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>Expression</source>
        <translation>Ausdruck</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>By</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>Start</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>Thread</translation>
    </message>
    <message>
        <source>Runs the program again, up to that line in that thread</source>
        <translation>Führt das Programm erneut aus, bis zu dieser Zeile in diesem Thread</translation>
    </message>
    <message>
        <source>No GPU thread and line are known for this row.</source>
        <translation>Für diese Zeile sind kein GPU-Thread und keine Quellzeile bekannt.</translation>
    </message>
    <message>
        <source>This row has no other input.</source>
        <translation>Diese Zeile hat keine andere Eingabe.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Stop There</source>
        <translation>Dort anhalten</translation>
    </message>
    <message>
        <source>Follow Another Input</source>
        <translation>Andere Eingabe verfolgen</translation>
    </message>
    <message>
        <source>Search Again</source>
        <translation>Erneut suchen</translation>
    </message>
</context>
<context>
    <name>warplight::Workspace</name>
    <message>
        <source>The focus has not moved since the program stopped.</source>
        <translation>Der Fokus hat sich seit dem Halt nicht bewegt.</translation>
    </message>
</context>
<context>
    <name>warplight::WriterSearch</name>
    <message>
        <source>This run has ended before that moment, so the program does not do the same each time.</source>
        <translation>Dieser Lauf hat vor jenem Moment geendet, das Programm tut also nicht jedes Mal dasselbe.</translation>
    </message>
    <message>
        <source>The search for the writer did not come to its end.</source>
        <translation>Die Suche nach dem Schreiber kam nicht zu Ende.</translation>
    </message>
    <message>
        <source>This needs a live program that has stopped.</source>
        <translation>Das braucht ein laufendes Programm, das angehalten hat.</translation>
    </message>
    <message>
        <source>%1 is more than one number. Choose one of them.</source>
        <translation>%1 ist mehr als eine Zahl. Wählen Sie eine davon.</translation>
    </message>
    <message>
        <source>This launch cannot be replayed. %1</source>
        <translation>Dieser Start lässt sich nicht wiederholen. %1</translation>
    </message>
    <message>
        <source>Warplight has not started this process, so it cannot run it again.</source>
        <translation>Warplight hat diesen Prozess nicht gestartet und kann ihn daher nicht erneut ausführen.</translation>
    </message>
    <message>
        <source>Earlier launches can be searched only in a run that has one process.</source>
        <translation>Frühere Starts lassen sich nur in einem Lauf mit einem einzigen Prozess durchsuchen.</translation>
    </message>
    <message>
        <source>It is not in an allocation, so another run could not find it.</source>
        <translation>Es liegt in keiner Allokation, daher könnte ein anderer Lauf es nicht finden.</translation>
    </message>
    <message>
        <source>Nothing has been launched, copied or filled before.</source>
        <translation>Davor wurde nichts gestartet, kopiert oder gefüllt.</translation>
    </message>
    <message>
        <source>No thread is known for this write.</source>
        <translation>Für diesen Schreibzugriff ist kein Thread bekannt.</translation>
    </message>
    <message>
        <source>A graph has made this launch, and another run cannot find it.</source>
        <translation>Ein Graph hat diesen Start ausgelöst, und ein anderer Lauf kann ihn nicht finden.</translation>
    </message>
    <message>
        <source>In this run, other memory lies there. Choose the value again.</source>
        <translation>In diesem Lauf liegt dort anderer Speicher. Wählen Sie den Wert erneut.</translation>
    </message>
</context>
<context>
    <name>warplight::WritersPane</name>
    <message>
        <source>Writers</source>
        <translation>Schreiber</translation>
    </message>
    <message>
        <source>Running the program again, with a watch on %1…</source>
        <translation>Das Programm läuft erneut und überwacht %1 …</translation>
    </message>
    <message>
        <source>Right-click a value in GPU memory, and choose Who Wrote This?</source>
        <translation>Klicken Sie mit rechts auf einen Wert im GPU-Speicher, und wählen Sie „Wer hat das geschrieben?“.</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>Suche läuft …</translation>
    </message>
    <message>
        <source>This line reads more than one value from memory. Whose writer do you want?</source>
        <translation>Diese Zeile liest mehr als einen Wert aus dem Speicher. Wessen Schreiber suchen Sie?</translation>
    </message>
    <message>
        <source>Read %1</source>
        <translation>Zugriff %1</translation>
    </message>
    <message>
        <source>No kernel, copy or fill has written it.</source>
        <translation>Kein Kernel, keine Kopie und keine Füllung hat es geschrieben.</translation>
    </message>
    <message>
        <source>It was written earlier than a replay can reach, if at all. Another run can watch it from the start.</source>
        <translation>Es wurde, wenn überhaupt, früher geschrieben, als eine Wiederholung reicht. Ein weiterer Lauf kann es von Anfang an überwachen.</translation>
    </message>
    <message>
        <source>%1 holds %2. %3</source>
        <translation>%1 enthält %2. %3</translation>
    </message>
    <message>
        <source>a copy</source>
        <translation>eine Kopie</translation>
    </message>
    <message>
        <source>a fill</source>
        <translation>eine Füllung</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>By</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>Start</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>Thread</translation>
    </message>
    <message>
        <source>Replays the launch up to that write</source>
        <translation>Wiederholt den Start bis zu diesem Schreibzugriff</translation>
    </message>
    <message>
        <source>Runs the program again, up to that write</source>
        <translation>Führt das Programm erneut bis zu diesem Schreibzugriff aus</translation>
    </message>
    <message>
        <source>Run Again to Find Out</source>
        <translation>Erneut ausführen und herausfinden</translation>
    </message>
    <message>
        <source>Run Again for Earlier Writers</source>
        <translation>Erneut ausführen für frühere Schreiber</translation>
    </message>
    <message>
        <source>Ends this run, and starts the program again</source>
        <translation>Beendet diesen Lauf und startet das Programm erneut</translation>
    </message>
    <message>
        <source>Stop There</source>
        <translation>Dort anhalten</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Adapter</name>
    <message>
        <source>This run has no debugger. It can only be stopped.</source>
        <translation>Dieser Lauf hat keinen Debugger. Er lässt sich nur beenden.</translation>
    </message>
    <message>
        <source>Warplight does not know the request “%1”.</source>
        <translation>Warplight kennt die Anfrage „%1“ nicht.</translation>
    </message>
    <message>
        <source>Warplight needs an editor that counts lines from 1, and names files by their paths.</source>
        <translation>Warplight braucht einen Editor, der Zeilen ab 1 zählt und Dateien mit ihrem Pfad nennt.</translation>
    </message>
    <message>
        <source>An adapter serves only one run.</source>
        <translation>Ein Adapter bedient nur einen Lauf.</translation>
    </message>
    <message>
        <source>The start was cancelled.</source>
        <translation>Der Start wurde abgebrochen.</translation>
    </message>
    <message>
        <source>A core dump cannot run.</source>
        <translation>Ein Speicherabbild kann nicht laufen.</translation>
    </message>
    <message>
        <source>Only a GPU thread can go backwards.</source>
        <translation>Nur ein GPU-Thread kann rückwärts gehen.</translation>
    </message>
    <message>
        <source>No kernel is running.</source>
        <translation>Es läuft kein Kernel.</translation>
    </message>
    <message>
        <source>The search is under way already.</source>
        <translation>Die Suche läuft bereits.</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Announcer</name>
    <message>
        <source>%L1 bytes of output came too fast to be shown.</source>
        <translation>%L1 Bytes der Ausgabe kamen zu schnell, um angezeigt zu werden.</translation>
    </message>
    <message>
        <source>The debugger has stopped answering.</source>
        <translation>Der Debugger antwortet nicht mehr.</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Breakpoints</name>
    <message>
        <source>A breakpoint&apos;s source needs a path.</source>
        <translation>Die Quelle eines Haltepunkts braucht einen Pfad.</translation>
    </message>
    <message>
        <source>Lines are counted from 1.</source>
        <translation>Zeilen werden ab 1 gezählt.</translation>
    </message>
    <message>
        <source>This data breakpoint is from another run.</source>
        <translation>Dieser Datenhaltepunkt stammt aus einem anderen Lauf.</translation>
    </message>
    <message>
        <source>The log is full. Further hits of logpoints are not shown.</source>
        <translation>Das Protokoll ist voll. Weitere Treffer von Protokollpunkten werden nicht gezeigt.</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Client</name>
    <message>
        <source>A message is not a request.</source>
        <translation>Eine Nachricht ist keine Anfrage.</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Inspector</name>
    <message>
        <source>Nothing is being debugged.</source>
        <translation>Es wird nichts debuggt.</translation>
    </message>
    <message>
        <source>The program is running. Pause it first.</source>
        <translation>Das Programm läuft. Halten Sie es zuerst an.</translation>
    </message>
    <message>
        <source>The program has moved on.</source>
        <translation>Das Programm ist weitergelaufen.</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Threads</name>
    <message>
        <source>There is no such thread at this stop.</source>
        <translation>Diesen Thread gibt es bei diesem Halt nicht.</translation>
    </message>
    <message>
        <source>That thread is in another process. Choose that process&apos;s frame first.</source>
        <translation>Dieser Thread gehört zu einem anderen Prozess. Wählen Sie zuerst dessen Rahmen.</translation>
    </message>
    <message>
        <source>There is no such frame at this stop.</source>
        <translation>Diesen Rahmen gibt es bei diesem Halt nicht.</translation>
    </message>
    <message>
        <source>Only the place of this frame is known, and not its variables.</source>
        <translation>Von diesem Rahmen ist nur die Stelle bekannt, nicht seine Variablen.</translation>
    </message>
    <message>
        <source>The program</source>
        <translation>Das Programm</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>GPU: %1 at %2</source>
        <translation>GPU: %1 bei %2</translation>
    </message>
    <message>
        <source>Host thread %1  %2</source>
        <translation>Host-Thread %1  %2</translation>
    </message>
    <message>
        <source>Only the innermost %1 frames are shown.</source>
        <translation>Nur die innersten %1 Rahmen werden gezeigt.</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>That process is not stopped.</source>
        <translation>Dieser Prozess ist nicht angehalten.</translation>
    </message>
    <message>
        <source>Compiled code</source>
        <translation>Übersetzter Code</translation>
    </message>
    <message>
        <source>Choose this frame to bring a debugger</source>
        <translation>Diesen Rahmen wählen, um einen Debugger zu holen</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Values</name>
    <message>
        <source>The program has moved on.</source>
        <translation>Das Programm ist weitergelaufen.</translation>
    </message>
    <message>
        <source>Locals</source>
        <translation>Lokale</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>Register</translation>
    </message>
    <message>
        <source>This value can only be looked at.</source>
        <translation>Dieser Wert lässt sich nur ansehen.</translation>
    </message>
    <message>
        <source>“%1” does not name one value here.</source>
        <translation>„%1“ bezeichnet hier nicht genau einen Wert.</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Weitere</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>Lanes</translation>
    </message>
    <message>
        <source>It has exited.</source>
        <translation>Er ist beendet.</translation>
    </message>
    <message>
        <source>%1 (diverged)</source>
        <translation>%1 (abgezweigt)</translation>
    </message>
    <message>
        <source>lane %1 %2</source>
        <translation>Lane %1 %2</translation>
    </message>
</context>
</TS>
