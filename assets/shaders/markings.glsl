// A ball's paint. Its numbers face along x, and a stripe runs round z.

#include "guarded.glsl"
#include "edge.glsl"

uniform sampler2D numbers;  // a square sheet
uniform float number_columns;

const vec3 IVORY = vec3(0.96, 0.94, 0.88);
const float NUMBER_RADIUS = 0.46;

// `at` is on a ball of radius 1, and `number` is 0 for a plain ball and -1 for a dotted one.
vec3 markings(vec3 at, vec3 paint, float number) {
    vec3 away = abs(at);
    float along_a_pole = max(away.x, max(away.y, away.z));
    float from_a_pole = root(1.0 - along_a_pole * along_a_pole);
    vec3 dotted = mix(paint, vec3(0.75, 0.1, 0.1), below(from_a_pole, 0.13));

    vec3 colour = mix(paint, IVORY, step(8.5, number) * (1.0 - below(away.z, 0.58)));
    vec2 in_disc = clamp(vec2(at.y * sign(at.x), at.z) / NUMBER_RADIUS, -1.0, 1.0);
    float row = floor((number + 0.5) / number_columns);
    vec2 cell = vec2(number - row * number_columns, number_columns - 1.0 - row);
    float ink = texture(numbers, (cell + 0.5 + 0.5 * in_disc) / number_columns, -0.5).r;
    colour = mix(colour, mix(IVORY, vec3(0.04), ink), below(length(at.yz), NUMBER_RADIUS));
    return number < -0.5 ? dotted : number < 0.5 ? paint : colour;
}
