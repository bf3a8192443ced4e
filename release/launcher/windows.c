/* Runs the game in this process, with the Python in the folder beside it.
 *
 * It is compiled twice. billiards-vr.exe, with NO_CONSOLE, is for a double click. billiards-vr.com
 * is for a terminal, which tries .com before .exe, and waits only for a console program. */
#include <Python.h>
#include <stdio.h>
#include <windows.h>

/* On a laptop with two cards, the drivers look for these in the process's own executable. */
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;

/* It becomes sys.executable, so the computer's worker has a console only if the game has one. */
#ifdef NO_CONSOLE
#define INTERPRETER L"pythonw.exe"
#else
#define INTERPRETER L"python.exe"
#endif

#define LONGEST_PATH 32768
#define ROOM (LONGEST_PATH + 512) /* for a path and some words */
#define FROM(library, name) ((__typeof__(&name))(void (*)(void))GetProcAddress(library, #name))

static void complain(const wchar_t *format, ...) {
    static wchar_t message[ROOM];
    va_list values;
    va_start(values, format);
    _vsnwprintf(message, ROOM - 1, format, values);
    va_end(values);
#ifdef NO_CONSOLE
    MessageBoxW(NULL, message, L"billiards-vr", MB_ICONERROR | MB_SETFOREGROUND);
#else
    fwprintf(stderr, L"billiards-vr: %ls\n", message);
    fflush(stderr);
#endif
}

/* A crash in a driver would otherwise close the window without a word. */
static LONG WINAPI report_crash(EXCEPTION_POINTERS *crash) {
    static wchar_t culprit[LONGEST_PATH] = L"an unknown library";
    const EXCEPTION_RECORD *record = crash->ExceptionRecord;
    HMODULE library;
    if (GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, record->ExceptionAddress,
                           &library))
        GetModuleFileNameW(library, culprit, LONGEST_PATH);
    ClipCursor(NULL);
    complain(L"The game crashed in %ls (0x%08lX). Update the graphics driver, and run "
         L"`billiards-vr doctor` in a terminal.", culprit, record->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

static PyStatus start(HMODULE python, const wchar_t *home, int count, wchar_t **arguments) {
    static wchar_t interpreter[ROOM];
    _snwprintf(interpreter, ROOM, L"%ls\\" INTERPRETER, home);
    PyConfig config;
    FROM(python, PyConfig_InitPythonConfig)(&config);
    config.isolated = 1; /* PYTHONPATH, PYTHONHOME and the user's packages are another Python's */
    config.parse_argv = 0;
    /* Python copies these, and the configuration is never cleared, so they need not be its own. */
    config.argv = (PyWideStringList){count, arguments};
    config.home = (wchar_t *)home;
    config.executable = config.base_executable = interpreter;
    config.run_module = L"billiards_vr_launcher";
    return FROM(python, Py_InitializeFromConfig)(&config);
}

int wmain(int count, wchar_t **arguments) {
    static wchar_t home[ROOM], library[ROOM];
    GetModuleFileNameW(NULL, home, LONGEST_PATH);
    wcscpy(wcsrchr(home, L'\\'), L"\\python");
    _snwprintf(library, ROOM, L"%ls\\python%d%d.dll", home, PY_MAJOR_VERSION, PY_MINOR_VERSION);

    /* Extension modules find the C++ runtime there, as they do when python.exe is the program. */
    AddDllDirectory(home);
    HMODULE python = LoadLibraryExW(library, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (!python) {
        /* Explorer unpacks only the program when it is opened inside the zip file. */
        complain(L"%ls cannot be loaded (error %lu). Extract the whole zip file, and start the game "
             L"from the folder that this makes.", library, GetLastError());
        return 1;
    }
    SetUnhandledExceptionFilter(report_crash);
    PyStatus status = start(python, home, count, arguments);
    if (FROM(python, PyStatus_Exception)(status)) {
        complain(L"Python cannot start (%hs). Extract the whole zip file again.", status.err_msg);
        return 1;
    }
    return FROM(python, Py_RunMain)();
}
