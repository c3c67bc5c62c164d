import fs from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";

const OPERATIONS = {
  callback: ["/interactions/{interaction_id}/{interaction_token}/callback", "post"],
  edit: ["/webhooks/{webhook_id}/{webhook_token}/messages/@original", "patch"],
  followUp: ["/webhooks/{webhook_id}/{webhook_token}", "post"],
  post: ["/channels/{channel_id}/messages", "post"],
  application: ["/applications/@me", "patch"],
  commands: ["/applications/{application_id}/commands", "put"],
};

let validators;

function compile(path) {
  const { paths, components } = JSON.parse(fs.readFileSync(path, "utf8"));
  // Three places where the schema rejects what Discord documents and accepts.
  components.schemas.MessageAttachmentRequest.properties.id = { type: ["string", "integer"] };
  components.schemas.ApplicationCommandUpdateRequest.properties.default_member_permissions = {
    type: ["string", "null"],
  };
  components.schemas.ApplicationOAuth2InstallParams.properties.permissions = { type: "string" };
  const $defs = Object.fromEntries(
    Object.entries(OPERATIONS).map(([name, [route, method]]) => [
      name,
      paths[route][method].requestBody.content["application/json"].schema,
    ]),
  );
  // The schema has empty enums, which Ajv refuses to compile.
  const schema = JSON.parse(
    JSON.stringify({ components, $defs }, (key, value) => (key === "enum" && value.length === 0 ? undefined : value)),
  );
  return new Ajv2020({ strict: false, validateFormats: false, validateSchema: false }).addSchema(schema, "discord");
}

/** Checks a request against Discord's own schema, if DISCORD_OPENAPI names it. */
export function schemaProblems(operation, body) {
  if (!process.env.DISCORD_OPENAPI) return [];
  validators ??= compile(process.env.DISCORD_OPENAPI);
  const validate = validators.getSchema(`discord#/$defs/${operation}`);
  return validate(body) ? [] : [`Discord's schema: ${validators.errorsText(validate.errors).slice(0, 600)}`];
}
