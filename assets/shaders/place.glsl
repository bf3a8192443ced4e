// What place.vert hands on.

in vec3 local;
in vec3 place;
centroid in vec3 facing;
in vec3 to_eye;
in vec3 tint;
in vec2 uv;

out vec4 pixel;
