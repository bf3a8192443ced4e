uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewMatrixInverse;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in vec2 p3d_MultiTexCoord0;

out vec3 local;   // in the model
out vec3 place;   // in the room
centroid out vec3 facing;  // or multisampling would extrapolate it past a silhouette
out vec3 to_eye;
out vec3 tint;    // sRGB
out vec2 uv;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    local = p3d_Vertex.xyz;
    place = (p3d_ModelMatrix * p3d_Vertex).xyz;
    facing = mat3(p3d_ModelMatrix) * p3d_Normal;
    to_eye = p3d_ViewMatrixInverse[3].xyz - place;
    tint = p3d_Color.rgb;
    uv = p3d_MultiTexCoord0;
}
