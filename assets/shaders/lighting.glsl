// The bar's light: a lamp of three shades over the table, the fire, and a soft fill.

uniform vec4 lamp_place;  // the middle shade; w is the distance to the others, along x
uniform vec3 fire_place;
uniform float time;

in vec3 local;
in vec3 place;
centroid in vec3 facing;
in vec3 to_eye;
in vec3 tint;
in vec2 uv;

out vec4 pixel;

const vec3 LAMP = vec3(1.0, 0.93, 0.8);
const vec3 FIRE = vec3(1.0, 0.42, 0.12);
const vec3 GLOW = vec3(1.0, 0.93, 0.0);  // sRGB; no ball is this yellow

// A gamma of 2 is near enough to sRGB, and far cheaper on a software renderer.
vec3 to_linear(vec3 colour) { return colour * colour; }
vec3 to_screen(vec3 light) { return sqrt(light / (1.0 + 0.18 * light)); }

float scatter(vec2 cell) {
    vec2 f = fract(cell * vec2(0.3183, 0.3679) + 0.37) * 17.0;
    return fract(f.x * f.y * (f.x + f.y));
}

// The three shades count as one strip, which lights each point from its nearest part.
vec3 to_lamp() {
    float along = clamp(0.7 * (place.x - lamp_place.x), -lamp_place.w, lamp_place.w);
    return lamp_place.xyz + vec3(along, 0.0, 0.0) - place;
}

vec3 lamp_light(vec3 normal) {
    vec3 way = to_lamp();
    float nearness = inversesqrt(dot(way, way));
    way *= nearness;
    float shade = smoothstep(0.2, 0.75, way.z);
    return LAMP * (1.45 * shade * nearness * nearness * max(dot(normal, way), 0.0));
}

vec3 room_light(vec3 normal) {
    vec3 way = fire_place - place;
    float squared = dot(way, way);
    float fire = max(dot(normal, way), 0.0) * inversesqrt(squared) / (0.25 + squared);
    // As if bounced from the middle of the room, so that corners fall away into shadow.
    way = vec3(lamp_place.xy, 1.0) - place;
    squared = dot(way, way);
    float fill = (0.6 + 0.4 * dot(normal, way) * inversesqrt(squared + 1.0)) / (1.9 + 0.1 * squared);
    return FIRE * (0.8 * fire) + vec3(1.0, 0.86, 0.72) * fill;
}

// Nothing is seen deep in a pocket, so a ball has faded before it is deleted.
uniform vec2 table_half_size;
float pocket_gloom() {
    bool inside = all(lessThan(abs(place.xy), table_half_size - 0.005)) && place.z > -0.16;
    return inside ? smoothstep(-0.06, 0.0, place.z) : 1.0;
}
