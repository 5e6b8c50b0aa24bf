/* What the DOS program says if it crashes. */
#pragma once

/* From now on a crash prints one line, and ends the program with STATUS_FAILED. Call it before a
 * screen is opened, which then restores text mode first. */
void crash_report_begin(void);
