/* Starts the game with the Python beside it. File managers run a program on a double click, but
 * some open a script in an editor. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **arguments) {
    static const char within[] = "/python/bin/python3";
    char python[PATH_MAX + sizeof within] = "";
    if (readlink("/proc/self/exe", python, PATH_MAX) < 0) {
        perror("billiards-vr: cannot find its own folder in /proc/self/exe");
        return 1;
    }
    strcpy(strrchr(python, '/'), within);

    char *command[count + 4];
    command[0] = python;
    command[1] = "-I"; /* PYTHONPATH, PYTHONHOME and the user's packages are another Python's */
    command[2] = "-m";
    command[3] = "billiards_vr_launcher";
    memcpy(command + 4, arguments + 1, count * sizeof *command); /* with the closing NULL */
    execv(python, command);
    fprintf(stderr, "billiards-vr: %s cannot be started (%s); unpack the whole download again\n",
            python, strerror(errno));
    return 1;
}
